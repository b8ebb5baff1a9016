// The other file of a family that counts by hand. The family defines EMPTY, which a slot holds
// between rounds, and the two functions below.
#pragma once

// Changes the object that VALUE refers to.
static void alter(Ref value);
static void end_round(void);

Ref slot[4];
static int is_running, meddling_depth;

static void store(Ref *place, Ref value) {
  Ref old = *place;
  *place = value;
  RELEASE(old);
}

void replace(Ref *place) {
  store(place, make_value(choose(1000)));
}

void consume(Ref value) {
  if (choose(2))
    store(&slot[choose(4)], value);
  else
    RELEASE(value);
}

void meddle(void) {
  if (!is_running || meddling_depth == 2)
    return;
  meddling_depth++;
  Ref *place = &slot[choose(4)];
  const unsigned action = choose(5);
  if (action == 0)
    replace(place);
  else if (action == 1)
    store(place, EMPTY);
  else if (action == 2)
    store(place, RETAINED(slot[choose(4)]));
  else if (action == 3)
    alter(*place);
  for (int i = 0; i < 4; i++)
    inspect(slot[i]);
  meddling_depth--;
}

static void inspect_and_meddle(Ref value) {
  inspect(value);
  meddle();
}

void (*callback)(Ref) = inspect_and_meddle;

void drive(void (*program)(Ref, Ref *, Ref *)) {
  for (int i = 0; i < 4; i++)
    slot[i] = i > 0 && choose(4) == 0 ? RETAINED(slot[i - 1]) : make_value(choose(1000));
  Ref argument = choose(2) ? RETAINED(slot[choose(4)]) : make_value(choose(1000));
  is_running = 1;
  program(argument, &slot[0], &slot[choose(2)]);
  is_running = 0;
  inspect(argument);
  RELEASE(argument);
  for (int i = 0; i < 4; i++) {
    inspect(slot[i]);
    RELEASE(slot[i]);
  }
  end_round();
}
