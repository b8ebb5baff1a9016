// A model that calls a releasing function harmless makes `verify` abort at the user's line.
// { dg-do run }
// { dg-pkg "jansson" }
// { dg-options "-fplugin-arg-rcopt-verify -fplugin-arg-rcopt-model=inputs/wrong-harmless.toml" }
// { dg-plain-sources "inputs/drop-owner.c" }
// { dg-no-compare "only the plugin asserts" }
// { dg-shouldfail "the model is wrong" }
// { dg-output "wrong-model.c:17: rcopt: verify: a release that matches an earlier retain" }
#include <jansson.h>

void drop_owner(json_t *value);

int main(void) {
  json_t *value = json_integer(1);
  json_incref(value);
  drop_owner(value);
  json_decref(value);
  return 0;
}
