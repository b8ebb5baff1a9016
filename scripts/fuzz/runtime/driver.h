// What every generated program shares. A program's result is a hash of all that it notes.
#pragma once
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

struct program {
  long seed;
  void (*run)(void);
};
// Ends with a null entry.
extern const struct program programs[];

// Each round of a program gets other values of these. `trips` lies between 0 and 4.
extern unsigned long input;
extern int trips;
// The values at which arithmetic changes its behaviour.
extern const long integers[16];
extern const double reals[16];

extern unsigned long sum;
extern int hand_overs_left, other_thread_has_turn;

// Records VALUE and `sum`, which shows how far the program had come.
void note(unsigned long value);
// A pseudo-random number below LIMIT.
unsigned choose(unsigned limit);

// Each family defines these: one call before any program, and a random change or look at the
// objects that are reachable from its globals.
void set_up(void);
void meddle(void);

#ifdef __cplusplus
}
#endif

static inline void mix(unsigned long value) {
  sum = (sum ^ value) * 0x9e3779b97f4a7c15ul + (sum >> 31);
}

// The sign of a NaN depends on the order of operands, which is the compiler's to choose.
static inline void mix_real(double value) {
  unsigned long bits = 1;
  if (value == value)
    memcpy(&bits, &value, sizeof bits);
  mix(bits);
}

// Lets the second thread meddle, with nothing but atomic operations to show it.
static inline void hand_over(void) {
  if (hand_overs_left == 0)
    return;
  hand_overs_left--;
  __atomic_store_n(&other_thread_has_turn, 1, __ATOMIC_RELEASE);
  while (__atomic_load_n(&other_thread_has_turn, __ATOMIC_ACQUIRE)) {
  }
}
