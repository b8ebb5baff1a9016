# shellcheck shell=bash
# Helpers for script tests that install rcopt and follow its manual as a user would.
source "$ROOT/testsuite/lib/script.sh"

# Runs one of the project's make goals, on the plugin as it is already built.
project_make() { make -s -C "$ROOT" -o "$PLUGIN" "BUILD=$BUILD" "CXX=$CXX" "$@"; }

# Makes gcc, g++, cc and c++ the compilers under test, and has them log their remarks to $REMARKS.
shadow_compilers() {
  local name compiler
  mkdir compilers
  for name in gcc cc g++ c++; do
    compiler=${CC#ccache }
    [[ $name != *++ ]] || compiler=${CXX#ccache }
    cat >"compilers/$name" <<END
#!/bin/sh
PATH='$PATH'
case "\$*" in *-fopt-info*) unset REMARKS ;; esac
exec $compiler $TEST_FLAGS \${REMARKS:+"-fopt-info-optimized=\$REMARKS"} "\$@"
END
    chmod +x "compilers/$name"
  done
  # The system's Python is the one that its python3-dev and python3-setuptools belong to.
  ln -s /usr/bin/python3 compilers/
  PATH=$PWD/compilers:$PATH
}

# blocks PAGE HEADING TAGS: prints as a script the section's code blocks whose tag matches TAGS.
# "```sh run" holds commands, and "```LANGUAGE file=NAME" a file to write.
blocks() {
  awk -v heading="$2" -v tags="^($3)" '
    /^```/ && open { if (file) print "END_OF_BLOCK"; open = wanted = file = 0; next }
    /^```/ {
      open = 1
      wanted = inside && $2 ~ tags
      file = wanted && sub(/^file=/, "", $2)
      if (file) print "cat >" $2 " <<\\END_OF_BLOCK"
      next
    }
    !open && /^##? / { inside = substr($0, index($0, " ") + 1) == heading }
    wanted' "$ROOT/$1"
}

# Sets the environment for the tree installed in PREFIX, as the manual says to.
use_prefix() {
  PREFIX=$1 eval "$(blocks docs/getting-started.md Install environment)"
}

# follow PAGE HEADING: does what the section says, in a new folder that holds the examples.
# Every line of a block tagged "output" must then have been printed.
follow() {
  local folder=${2// /-} steps line
  steps=$(blocks "$1" "$2" 'run|file=')
  [ -n "$steps" ] && cp -R "$ROOT/docs/examples" "$folder" &&
    capture env -C "$folder" -u CC -u CXX "REMARKS=$PWD/$folder/remarks" bash -ec "$steps" || return
  while IFS= read -r line; do
    grep -qF -e "$line" <<<"$output" || { echo "not printed: $line" && return 1; }
  done < <(blocks "$1" "$2" output)
}

# optimises PAGE HEADING SOURCE...: the section's build works, and the plugin changed each source.
optimises() {
  local source
  follow "$1" "$2" || return
  for source in "${@:3}"; do
    grep -qE "$source:[0-9:]+ optimized: +rcopt: " "${2// /-}/remarks" - <<<"$output" || return
  done
}
