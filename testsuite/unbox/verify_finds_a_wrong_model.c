// `verify` stops at the call for which a user's model is wrong.
// { dg-do run }
// { dg-options "-fplugin-arg-rcopt-model=inputs/cells.toml -fplugin-arg-rcopt-verify" }
// { dg-plain-sources "inputs/cells.c" }
// { dg-shouldfail "the model rounds the other way" }
// { dg-no-compare "the plain program does not check" }
// { dg-output "wrong_model.c:15: rcopt: verify: cell_halve.. does not do what its model says" }
struct cell *cell_new(int value);
int cell_halve(struct cell *c);
void cell_drop(struct cell *c);

int main(int argc, char **argv) {
  (void)argv;
  struct cell *c = cell_new(-argc); // { dg-optimized "unboxed a cell" }
  const int half = cell_halve(c);
  cell_drop(c);
  return half > 0;
}
