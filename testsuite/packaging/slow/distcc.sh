#!/bin/bash
# A distcc server on loopback optimises through the wrapper.
source "$ROOT/testsuite/lib/manual.sh"

# The server gives up root, so its files go where any user can read them.
shared=$(mktemp -d)
chmod 755 "$shared"
cd "$shared" || exit
capture project_make install "PREFIX=$shared/prefix"
shadow_compilers
use_prefix "$shared/prefix"
cp "$ROOT"/docs/examples/{ledger.cc,runtime.h,runtime.toml} .

port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
echo "$shared/prefix/bin/rcopt-g++" >allowed
DISTCC_CMDLIST=$shared/allowed DISTCCD_PATH=$PATH distccd --daemon --no-detach --log-stderr --jobs 1 \
  --listen 127.0.0.1 --allow 127.0.0.1 --port "$port" --lifetime 300 2>server.log &
server=$!
trap 'kill $server; cat server.log; rm -rf "$shared"' EXIT
for _ in {1..100}; do
  if (: <>"/dev/tcp/127.0.0.1/$port") 2>/dev/null; then break; fi
  sleep 0.1
done

mkdir client
export DISTCC_HOSTS=127.0.0.1:$port DISTCC_FALLBACK=0 DISTCC_DIR=$shared/client
remotely() { distcc rcopt-g++ -O2 -fopt-info-optimized -c ledger.cc "$@"; }
check "annotations reach the server" prints "optimized: +rcopt: " remotely
check "a model at a shared path does too" prints "optimized: +rcopt: " \
  remotely -DRCOPT_NO_ANNOTATIONS "-fplugin-arg-rcopt-model=$shared/runtime.toml"
check "the server did both compiles" test "$(grep -c COMPILE_OK server.log)" -eq 2
check "the object runs" capture eval 'g++ ledger.o && ./a.out'
