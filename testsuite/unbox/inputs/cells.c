// A small runtime of counted integers.
#include <stdlib.h>

struct cell {
  int count, value;
};

struct cell *cell_new(int value) {
  struct cell *made = malloc(sizeof *made);
  *made = (struct cell){1, value};
  return made;
}

int cell_halve(struct cell *c) {
  return c->value / 2;
}

void cell_drop(struct cell *c) {
  if (--c->count == 0)
    free(c);
}
