#!/bin/bash
# A wrong model file stops the compile with the file, the line and the cause.
source "$ROOT/testsuite/lib/script.sh"

echo 'int main(void) { return 0; }' >main.c
load() { run_cc "-fplugin=$PLUGIN" "-fplugin-arg-rcopt-model=$1" -O2 -c main.c; }
model() { printf '%b' "$1" >my.toml && load my.toml; }

check "a missing file" refuses "absent.toml: cannot read the model: No such file" load absent.toml
mkdir folder
check "an unreadable file" refuses "folder: cannot read the model: Is a directory" load folder
check "an endless file" refuses "/dev/zero: a model may have at most" load /dev/zero
check "an empty file" refuses "my.toml:1: .*format = 1" model ''
check "a later format" refuses "my.toml:2: .*'format = 1' only" model '\nformat = 2\nnovelty = 1\n'
check "a format in quotes" refuses "my.toml:1: 'format' must be an integer" model 'format = "1"\n'
check "bad syntax" refuses "my.toml:3: " model 'format = 1\n\n[layout\n'
check "a repeated key" refuses "my.toml:2: .*redefine" model 'format = 1\nformat = 1\n'
check "an unknown section gets the nearest one" refuses "my.toml:3: unknown key 'layuot'.*'layout'" \
  model 'format = 1\n\n[layuot]\n'
check "a value of the wrong type" refuses "my.toml:3: .*string" model 'format = 1\n[layout]\nVec = [1]\n'
check "a binary file" refuses "my.toml:1: " model '\xff\xfe\x00\x01'
check "lines are counted under CRLF" refuses "my.toml:3: unknown key 'x'" model 'format = 1\r\n\r\nx = 1\r\n'
check "deep nesting" refuses "my.toml:2: " model "format = 1\nx = $(printf '[%.0s' {1..5000})"
check "CRLF and a BOM load" omits . model '\xef\xbb\xbfformat = 1\r\n[layout]\r\nVec = ["d"]\r\n'
