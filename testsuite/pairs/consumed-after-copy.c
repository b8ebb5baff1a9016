// A fresh value that has been copied since may not be consumed while that retain is pending.
// { dg-do run }
// { dg-options "-ljq" }
#include <jv.h>
#include <stdio.h>
__attribute__((noipa)) int run(const char *text) {
  jv s = jv_string(text);
  jv keep = jv_copy(s);
  int n = jv_string_length_bytes(s);
  jv other = jv_string("ZZZZZ");
  char c = jv_string_value(keep)[0];
  jv_free(keep);
  jv_free(other);
  return n * 1000 + c;
}
int main(void) {
  printf("%d\n", run("abcde"));
}
