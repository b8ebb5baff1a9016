// Tcl's numbers: errors come from the library, and an object changed in place is seen by its
// aliases.
// { dg-do run }
// { dg-pkg "tcl" }
// { dg-variants "" "-fplugin-arg-rcopt-verify" }
#include <math.h>
#include <stdio.h>
#include <tcl.h>

#define SEPARATE __attribute__((noinline))

#define READ(make, getter, type)                                                                   \
  do {                                                                                             \
    Tcl_Obj *box = make;                                                                           \
    type out = 7;                                                                                  \
    Tcl_IncrRefCount(box);                                                                         \
    const int code = getter(interp, box, &out);                                                    \
    Tcl_DecrRefCount(box);                                                                         \
    printf("%g %s\n", (double)out, code == TCL_OK ? "" : Tcl_GetStringResult(interp));             \
  } while (0)

SEPARATE void every_getter(Tcl_Interp *interp, double x, long n) {
  // { dg-optimized "unboxed a Tcl number" .+1 }
  READ(Tcl_NewDoubleObj(x), Tcl_GetDoubleFromObj, double);
  READ(Tcl_NewDoubleObj(x), Tcl_GetBooleanFromObj, int);
  READ(Tcl_NewDoubleObj(x), Tcl_GetIntFromObj, int); // { dg-missed "Tcl_GetIntFromObj" }
  READ(Tcl_NewLongObj(n), Tcl_GetIntFromObj, int);   // { dg-optimized "unboxed a Tcl number" }
  READ(Tcl_NewIntObj(n), Tcl_GetLongFromObj, long);
  READ(Tcl_NewWideIntObj(n), Tcl_GetDoubleFromObj, double);
  READ(Tcl_NewBooleanObj(n), Tcl_GetWideIntFromObj, Tcl_WideInt);
}

SEPARATE Tcl_Obj *copies_on_write(int n) {
  Tcl_Obj *counter = Tcl_NewIntObj(0), *snapshot = counter; // { dg-optimized "unboxed" }
  Tcl_IncrRefCount(counter);
  Tcl_IncrRefCount(snapshot);
  for (int i = 0; i < n; i++) {
    double old;
    Tcl_GetDoubleFromObj(NULL, counter, &old);
    if (Tcl_IsShared(counter)) {
      Tcl_Obj *own = Tcl_DuplicateObj(counter); // { dg-optimized "unboxed" }
      Tcl_IncrRefCount(own);
      Tcl_DecrRefCount(counter);
      counter = own;
    }
    Tcl_SetDoubleObj(counter, old + 0.5);
    if (i % 3 == 1) {
      Tcl_DecrRefCount(snapshot);
      snapshot = counter;
      Tcl_IncrRefCount(snapshot);
    }
  }
  Tcl_DecrRefCount(counter);
  return snapshot;
}

int main(int argc, char **argv) {
  static const double reals[] = {0, -2.5, INFINITY, NAN};
  static const long ints[] = {0, -5, 3000000000, 1L << 40};
  Tcl_FindExecutable(argv[argc - 1]);
  Tcl_Interp *interp = Tcl_CreateInterp();
  for (int i = 0; i < 4; i++)
    every_getter(interp, reals[i], ints[i]);
  for (int n = 0; n < 7; n++) {
    Tcl_Obj *result = copies_on_write(n);
    printf("%s %d\n", Tcl_GetString(result), result->refCount);
  }
  return 0;
}
