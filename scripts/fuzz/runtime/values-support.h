// The other file of a C++ family, which first defines these for each type of handle:
//   Ref unusual<Ref>(choice)   any value, including those that `make` never gives
//   void describe(const Ref &) notes its content
//   void alter(Ref &)          changes it
//   void reset_globals<Ref>(bool starting)
#pragma once

static void (*current_meddler)();

template <class Ref> Ref world<Ref>::slot[4];

template <class Ref>
void (*world<Ref>::callback)(const Ref &) = [](const Ref &value) {
  inspect(value);
  ::meddle();
};

template <class Ref> Ref world<Ref>::produce() {
  return unusual<Ref>(choose(1000));
}

template <class Ref> void world<Ref>::inspect(const Ref &value) {
  note(count(value));
  describe(value);
}

template <class Ref> void world<Ref>::consume(Ref value) {
  inspect(value);
  if (choose(2))
    slot[choose(4)] = std::move(value);
}

template <class Ref> void world<Ref>::replace(Ref &place) {
  place = produce();
}

template <class Ref> void world<Ref>::meddle() {
  Ref &place = slot[choose(4)];
  const unsigned action = choose(4);
  if (action == 0)
    replace(place);
  else if (action == 1)
    place = Ref(slot[choose(4)]);
  else if (action == 2)
    alter(place);
  for (const Ref &value : slot)
    inspect(value);
}

template <class Ref> void world<Ref>::drive(void (*program)(const Ref &, Ref &, Ref &)) {
  for (int i = 0; i < 4; i++)
    slot[i] = i > 0 && choose(3) == 0 ? slot[i - 1] : produce();
  reset_globals<Ref>(true);
  current_meddler = meddle;
  try {
    program(slot[choose(3)], slot[0], slot[choose(2)]);
  } catch (const failure &) {
    note(-1);
  }
  current_meddler = nullptr;
  for (const Ref &value : slot)
    inspect(value);
  reset_globals<Ref>(false);
  for (Ref &place : slot)
    place = Ref();
}

void meddle() {
  static int depth;
  if (!current_meddler || depth == 2)
    return;
  depth++;
  current_meddler();
  depth--;
}

void may_throw() {
  if (choose(4) == 0)
    throw failure();
}

void set_up() {}
