// For the families that count by hand. Each first defines Ref, RETAINED and RELEASE, of which the
// last two tolerate null.
#pragma once
#include "driver.h"

struct holder {
  Ref first, second;
};

extern Ref slot[4];
extern void (*callback)(Ref);

// Each family defines these. The first returns a new reference.
Ref make_value(unsigned long choice);
void inspect(Ref value);

void consume(Ref value);
void replace(Ref *place);
// Calls PROGRAM with a borrowed reference and two places, which may be the same.
void drive(void (*program)(Ref, Ref *, Ref *));

static inline void clean_up(Ref *place) {
  RELEASE(*place);
}
