# shellcheck shell=bash
# Helpers for script tests. A script starts in an empty folder, with ROOT, BUILD, CC and CXX set.
set -uo pipefail

PLUGIN=$BUILD/rcopt.so
INPUTS=$(dirname "$0")/inputs
export PLUGIN INPUTS CCACHE_DISABLE=1

# The compilers under test. CC and CXX may hold several words.
# shellcheck disable=SC2086
run_cc() { $CC $TEST_FLAGS "$@"; }
# shellcheck disable=SC2086
run_cxx() { $CXX $TEST_FLAGS "$@"; }

# Runs a command, logs what it printed, and leaves that in $output.
capture() {
  local status=0
  echo "+ $*"
  output=$("$@" 2>&1) || status=$?
  echo "| ${output//$'\n'/$'\n'| }"
  return $status
}

# check DESCRIPTION COMMAND...: the command succeeds.
check() {
  if "${@:2}"; then echo "PASS: $1"; else echo "FAIL: $1"; fi
}

# prints PATTERN COMMAND...: it succeeds, and prints a line that matches the extended regexp.
prints() { capture "${@:2}" && grep -qE -e "$1" <<<"$output"; }

# omits PATTERN COMMAND...: it succeeds, and prints no such line.
omits() { capture "${@:2}" && ! grep -qE -e "$1" <<<"$output"; }

# refuses PATTERN COMMAND...: it fails with such a line, and does not crash.
refuses() {
  ! capture "${@:2}" && grep -qE -e "$1" <<<"$output" &&
    ! grep -qE 'internal compiler error|Traceback' <<<"$output"
}
