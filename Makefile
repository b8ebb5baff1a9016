# Builds, tests and installs the plugin for the compiler named by CXX. Only `make deps` installs packages.

BUILD ?= build
CXXFLAGS ?= -O2
PREFIX ?= /usr/local
PLUGIN := $(BUILD)/rcopt.so
VERSION := $(file <VERSION)

ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif
export PYTHONDONTWRITEBYTECODE := 1

# Expanded late, since `make deps` may have to install the headers first.
gcc_headers = $(shell $(CXX) -print-file-name=plugin)/include
plugin_flags = -std=c++17 -fPIC -fno-rtti -fno-exceptions -fvisibility=hidden -Wall -Wextra \
	-iquote plugin -iquote $(BUILD) -isystem $(gcc_headers)
sources := $(sort $(wildcard plugin/*.cc plugin/*/*.cc))
objects := $(sources:%.cc=$(BUILD)/%.o)
models := $(sort $(wildcard models/*/*.toml))

all: $(PLUGIN)

$(PLUGIN): $(objects) plugin/exports.map
	$(CXX) -shared $(CXXFLAGS) $(LDFLAGS) -Wl,--version-script=plugin/exports.map $(objects) -o $@

$(BUILD)/%.o: %.cc $(BUILD)/compiler
	@mkdir -p $(@D)
	$(CXX) $(plugin_flags) $(object_flags) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

# Changes when the compiler does, which rebuilds everything.
$(BUILD)/compiler: FORCE | $(filter deps clean,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@scripts/check-compiler $@ $(CXX) $(CPPFLAGS)

$(BUILD)/plugin/main.o: VERSION
$(BUILD)/plugin/main.o: private object_flags += -DRCOPT_VERSION='"$(VERSION)"'

$(BUILD)/plugin/model/bundled.o: $(BUILD)/bundled-models.inc
$(BUILD)/bundled-models.inc: scripts/embed-models $(models) $(wildcard models/*/signs models/*/ models) | $(BUILD)/compiler
	scripts/embed-models $(models) >$@

# GCC's headers are parsed once.
precompiled := $(BUILD)/precompiled.h
gcc_header_users := $(filter-out %/toml.o %/bundled.o,$(objects))
$(gcc_header_users): $(precompiled).gch
$(gcc_header_users): private object_flags += -include $(precompiled) -fpch-preprocess
$(precompiled).gch: $(BUILD)/compiler
	echo '#include "support/gcc.h"' >$(precompiled)
	$(CXX) $(plugin_flags) $(CPPFLAGS) $(CXXFLAGS) -E -P -x c++ $(precompiled) | md5sum >$@.sum
	CCACHE_DISABLE=1 $(CXX) $(plugin_flags) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -x c++-header $(precompiled) -o $@

# ccache needs these to cache such compiles. The .sum stands for the .gch, whose bytes vary.
$(objects): export CCACHE_SLOPPINESS := pch_defines,time_macros
$(objects): export CCACHE_PCH_EXTSUM := 1

deps:
	@scripts/install-deps $(filter-out deps,$(MAKECMDGOALS))

check: $(PLUGIN)
	@BUILD='$(BUILD)' CXX='$(CXX)' testsuite/run $(TESTS)

lint: $(BUILD)/bundled-models.inc
	@scripts/lint $(BUILD) $(plugin_flags) $(CPPFLAGS) -DRCOPT_VERSION='"$(VERSION)"'

demo: $(PLUGIN)
	@python3 bench/demo.py --cxx '$(CXX)' --plugin $(PLUGIN)

bench: $(PLUGIN)
	@python3 bench/run.py --cxx '$(CXX)' --plugin $(PLUGIN) $(BENCH)

install: $(PLUGIN)
	@scripts/packaging/install "$(DESTDIR)$(PREFIX)" $(PLUGIN) $(CXX)

uninstall:
	@scripts/packaging/uninstall "$(DESTDIR)$(PREFIX)" $(CXX)

deb: $(PLUGIN)
	@scripts/packaging/make-deb $(BUILD) $(CXX)

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/rcopt-$(VERSION).tar.gz --transform 's,^,rcopt-$(VERSION)/,S' \
		--sort=name --owner=0 --group=0 --exclude=__pycache__ \
		COPYING Makefile VERSION $(wildcard *.md) .ci .clang-format .clang-tidy .flake8 .shellcheckrc \
		bench docs include models plugin scripts testsuite

clean:
	rm -rf $(BUILD)

-include scripts/safety.mk
-include $(objects:.o=.d) $(precompiled).d

.PHONY: all deps check lint demo bench install uninstall deb dist clean FORCE
.DELETE_ON_ERROR:
