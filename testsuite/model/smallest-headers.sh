#!/bin/bash
# A library's models are read whichever of its headers a file includes.
# shellcheck source=testsuite/lib/script.sh
. "$ROOT/testsuite/lib/script.sh"

# gains PACKAGE HEADER TYPE
gains() {
  local flags
  read -ra flags <<<"$(pkg-config --cflags "$1")"
  printf '#include <%s>\nvoid f(%s &v) { for (int i = 0; i < v.size(); i++) v[i] = 1; }\n' "$2" "$3" >loop.cc
  rm -f remarks
  run_cxx -std=c++17 -O2 -fPIC "${flags[@]}" -fplugin="$PLUGIN" -fopt-info-optimized=remarks -S loop.cc &&
    grep -q 'rcopt: removed' remarks
}

check "QVector of Qt 5" gains Qt5Core QVector 'QVector<int>'
check "QByteArray of Qt 5" gains Qt5Core QByteArray QByteArray
check "QList of Qt 5" gains Qt5Core QList 'QList<int>'
check "QByteArray of Qt 6" gains Qt6Core QByteArray QByteArray
