// The other file of a family of linked objects. The family defines `allocate`, and calls
// `finalise`.
#pragma once

#define EMPTY NULL
#include "manual-support.h"

static Ref allocate(void);

Ref make_value(unsigned long choice) {
  static unsigned long made;
  Ref object = allocate();
  NODE(object)->id = ++made;
  NODE(object)->value = choice;
  NODE(object)->next = choice % 4 ? make_value(choice / 4) : NULL;
  return object;
}

static void finalise(struct node *object) {
  note(object->id);
  if (object->id % 3 == 0)
    meddle();
  store(&object->next, NULL);
}

static void alter(Ref object) {
  if (object)
    store(&NODE(object)->next, NULL);
}

unsigned long pure_count(Ref object) {
  return count_of(object);
}

void inspect(Ref object) {
  note(count_of(object));
  note(count_of(next_of(object)));
  note(value_of(object));
}
