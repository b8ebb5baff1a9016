// Primitives that stand inline, on a count that starts at zero.
// { dg-do run }
// { dg-pkg "tcl" }
#include <stdio.h>
#include <tcl.h>

#define OPAQUE __attribute__((noipa))

static void free_traced(Tcl_Obj *object) {
  puts("freed");
}
static const Tcl_ObjType traced = {"traced", free_traced};

OPAQUE static int length(Tcl_Obj *object) {
  // { dg-optimized "removed a retain/release pair" .+1 }
  Tcl_IncrRefCount(object);
  const int result = object->length;
  Tcl_DecrRefCount(object);
  return result;
}

OPAQUE static int tests_sharing(Tcl_Obj *object) {
  // { dg-not-optimized "" .+1 }
  Tcl_IncrRefCount(object);
  const int result = Tcl_IsShared(object);
  Tcl_DecrRefCount(object);
  return result;
}

OPAQUE static int other_threshold(Tcl_Obj *object) {
  // { dg-not-optimized "" .+1 }
  Tcl_IncrRefCount(object);
  if (object->refCount-- <= 2)
    return puts("one or two");
  return 0;
}

OPAQUE static int uses_new_count(Tcl_Obj *object) {
  // { dg-not-optimized "" .+1 }
  const int count = Tcl_IncrRefCount(object);
  Tcl_DecrRefCount(object);
  return count;
}

int main(int argc, char **argv) {
  Tcl_FindExecutable(argv[0]);
  Tcl_Obj *held = Tcl_NewStringObj("held", -1), *fresh = Tcl_NewStringObj("fresh", -1);
  held->typePtr = fresh->typePtr = &traced;
  Tcl_IncrRefCount(held);
  printf("%d\n", length(held));
  printf("%d\n", length(fresh));
  printf("%d %d %d\n", tests_sharing(held), other_threshold(held), uses_new_count(held));
  Tcl_DecrRefCount(held);
  return 0;
}
