// Under verify, a model that promises too much stops the program at the access that relied on it.
// { dg-do run }
// { dg-options "-DATOMIC_COUNT -fplugin-arg-rcopt-model=inputs/shared-buffer.toml -fplugin-arg-rcopt-model=inputs/untrue-promise.toml -fplugin-arg-rcopt-verify" }
// { dg-shouldfail "the model is untrue" }
// { dg-no-compare "only the verified build stops" }
// { dg-output "verify-finds-untrue-model.cc:19: rcopt: verify: a container changed" }
#include "inputs/shared-buffer.h"

Buffer<int> levels(4), saved;

struct Recorder {
  double calls = 0;
  OPAQUE void snapshot() { saved = levels; }
};

int main(int argc, char **) {
  Recorder recorder;
  for (int i = 0; i < argc + 2; ++i) { // { dg-optimized "removed 1 uniqueness check" }
    levels[i] = i;
    recorder.snapshot();
  }
}
