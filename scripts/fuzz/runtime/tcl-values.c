#include "tcl-values.h"

#define EMPTY held(Tcl_NewObj())
#include "manual-support.h"

// The death of a value of this type is noted.
static void on_free(Ref value) {
  note(-2);
}

static const Tcl_ObjType watched_type = {"watched", on_free};

Ref make_value(unsigned long choice) {
  const unsigned which = choice / 4 % 16;
  if (choice % 4 > 1)
    return held(choice % 2 ? Tcl_NewDoubleObj(reals[which]) : Tcl_NewWideIntObj(integers[which]));
  Ref text = Tcl_NewStringObj(which % 2 ? "12" : "twelve", -1);
  if (choice % 2)
    text->typePtr = &watched_type;
  return held(text);
}

void inspect(Ref value) {
  note(value->refCount);
  note(value->typePtr ? value->typePtr->name[0] : 0);
  note(value->bytes != NULL);
  Ref copy = held(Tcl_DuplicateObj(value));
  const char *text = Tcl_GetString(copy);
  for (text = strstr(text, "NaN") ? "NaN" : text; *text; text++)
    mix(*text);
  Tcl_DecrRefCount(copy);
}

static void alter(Ref value) {
  Tcl_GetString(value);
}

static void end_round(void) {}

void set_up(void) {
  Tcl_FindExecutable(NULL);
}
