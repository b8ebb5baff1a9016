#include <tcl.h>

typedef Tcl_Obj *Ref;

static inline Ref held(Ref value) {
  Tcl_IncrRefCount(value);
  return value;
}

#define failed() note(-1)
#define RETAINED held
#define RELEASE Tcl_DecrRefCount
#include "manual.h"
