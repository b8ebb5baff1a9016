// The other file of a family of containers, which first defines `unusual`.
#pragma once

template <class Ref> static grid<Ref> snapshot;

template <class Ref> Ref filled(Ref container, unsigned long choice) {
  for (int i = 0; i < 4; i++)
    at(container, i) = element<Ref>(choice + i);
  return container;
}

template <class Ref> void describe(const Ref &container) {
  for (int i = 0; i < length(container); i++)
    note(number_in(container, i));
}

template <class Ref> void inspect_rows(const grid<Ref> &all) {
  for (const Ref &row : all)
    inspect(row);
}

template <class Ref> void alter(Ref &place) {
  inspect_rows<Ref>(snapshot<Ref>);
  const unsigned action = choose(3);
  if (action == 0)
    snapshot<Ref> = rows<Ref>;
  else if (action == 1)
    place = std::as_const(rows<Ref>)[choose(4)];
  else
    at(place, 0) = element<Ref>(1);
}

template <class Ref> void reset_globals(bool starting) {
  inspect_rows<Ref>(rows<Ref>);
  inspect_rows<Ref>(snapshot<Ref>);
  optional_slot<Ref> = choose(2) ? &world<Ref>::slot[choose(2)] : nullptr;
  rows<Ref> = starting ? make_grid(world<Ref>::slot[3]) : grid<Ref>();
  snapshot<Ref> = choose(2) ? rows<Ref> : grid<Ref>();
}

#include "values-support.h"
