// The other file of a family of smart pointers.
#pragma once

static unsigned long objects_made;

watched::watched(unsigned long value) : id(++objects_made), value(value) {}

watched::~watched() {
  note(id);
  if (id % 3 == 0)
    meddle();
}

template <class Ref> Ref unusual(unsigned long choice) {
  Ref object = make<Ref>(choice);
  if (choice % 4) {
    Ref rest = unusual<Ref>(choice / 4);
    link(object, rest);
  }
  return object;
}

template <class Ref> void describe(const Ref &object) {
  note(payload(object));
  note(count(next_of(object)));
}

template <class Ref> void alter(Ref &place) {
  Ref empty;
  if (place && choose(2))
    link(place, empty);
  else
    place = Ref();
}

template <class Ref> void reset_globals(bool) {}

#include "values-support.h"
