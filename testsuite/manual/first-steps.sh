#!/bin/bash
# The pages that a new user reads first, and the most common build systems.
source "$ROOT/testsuite/lib/manual.sh"

capture project_make install "PREFIX=$PWD/prefix"
shadow_compilers
use_prefix "$PWD/prefix"

check "README: the example" optimises README.md "Before and after" smooth.cc
check "getting started: compile" optimises docs/getting-started.md "Compile a program" smooth.cc
check "getting started: report" follow docs/getting-started.md "See what it did"
for system in Make CMake; do
  check "$system" optimises docs/build-systems.md "$system" smooth.cc
done
for section in "With a model" "With annotations"; do
  check "models: $section" optimises docs/models.md "$section" ledger.cc
done
check "models: checking" follow docs/models.md "Check a model"
