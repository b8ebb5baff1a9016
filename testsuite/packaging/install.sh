#!/bin/bash
# An installed tree works after it is moved, holds several plugins, and uninstalls completely.
source "$ROOT/testsuite/lib/manual.sh"

check "install honours DESTDIR and PREFIX" capture project_make install "DESTDIR=$PWD/stage" PREFIX=/opt/x
check "no installed file names the checkout or the stage" \
  test -z "$(grep -rlIF -e "$ROOT/" -e "$PWD" stage; find stage -lname '/*')"
tree="$PWD/moved tree"
mv stage/opt/x "$tree"
shadow_compilers
use_prefix "$tree"

echo 'int main(void) { return 0; }' >main.c
loaded='^ +model=FILE'
check "the C wrapper loads the plugin" prints "$loaded" rcopt-gcc -fplugin-arg-rcopt-help -c main.c
check "the C++ wrapper loads the plugin" prints "$loaded" rcopt-g++ -fplugin-arg-rcopt-help -c main.c
rcopt-gcc -flto -c main.c
check "the wrapper loads it when linking" prints "$loaded" rcopt-gcc -flto -fplugin-arg-rcopt-help main.o
check "the wrapper gives way to an explicit plugin" omits . rcopt-gcc "-fplugin=$PLUGIN" -c main.c
echo '#include <rcopt.h>' >header.c
check "the wrapper finds the header" omits . rcopt-gcc -c header.c
check "pkg-config names the moved plugin" prints "$loaded" \
  eval "gcc $(pkg-config --cflags rcopt) -fplugin-arg-rcopt-help -c header.c"
check "the command runs" prints "^rcopt $(<"$ROOT/VERSION")$" rcopt --version

# A second compiler, which only answers questions and shows its arguments.
cat >compilers/g++-99 <<'END'
#!/bin/sh
case $1 in -dumpfullversion) echo 99.1.0 ;; -dumpmachine) echo any-linux ;; *) echo "$@" ;; esac
END
chmod +x compilers/g++-99
ln -s "$tree/bin/rcopt-g++" compilers/rcopt-g++-99
check "a compiler without a plugin is named" refuses "no plugin is installed for 'g\+\+-99'.*99\.1\.0" rcopt-g++-99
rm compilers/rcopt-g++-99
hash -r
capture project_make install "PREFIX=$tree" CXX=g++-99
check "the second compiler gets its own plugin" prints "plugins/any-linux-99.1.0/rcopt.so" rcopt-g++-99
check "and its own pkg-config name" prints "any-linux-99.1.0" pkg-config --cflags rcopt-gcc99
check "the first keeps the plain name" omits "99.1.0" pkg-config --cflags rcopt

capture project_make uninstall "PREFIX=$tree" CXX=g++-99
check "uninstalling one plugin keeps the other" prints "$loaded" rcopt-gcc -fplugin-arg-rcopt-help -c main.c
capture project_make uninstall "PREFIX=$tree"
check "uninstalling the last leaves no file" omits . find "$tree" ! -type d
