# The evidence that docs/safety.md describes.

COMPILERS ?= $(BUILD)/compilers
other_gccs := gcc-13 gcc-14 gcc-15 gcc-16
python = PYTHONPATH=scripts python3 -m
under_test = --cxx '$(CXX)' --plugin $(PLUGIN) --work $(BUILD)/$@

fuzz: $(PLUGIN)
	@$(python) fuzz $(under_test) --flags='$(TEST_FLAGS)' $(FUZZ)

outside-tests: $(PLUGIN)
	@$(python) safety.outside_tests $(under_test)

cost: $(PLUGIN)
	@$(python) safety.cost $(under_test)

mutations:
	@$(python) safety.mutate $(under_test) $(MUTATIONS)

multiarch = $(shell gcc -print-multiarch)
debian_paths = --sysroot=/ -B/usr/lib/$(multiarch) -idirafter /usr/include/$(multiarch) \
	-Wl,-rpath-link=/usr/lib/$(multiarch)

# `make gcc-16 GOALS=check` makes those goals with conda-forge's GCC 16, on Debian's libraries.
$(other_gccs): gcc-%:
	@scripts/safety/conda-gcc $* $(COMPILERS)/$*
	@$(MAKE) CXX=$(abspath $(COMPILERS)/$*/bin/g++) BUILD=$(BUILD)/$@ TEST_FLAGS='$(debian_paths)' $(GOALS)

# One after another, since each uses every core, and `cost` measures time.
check-full: $(PLUGIN)
	$(MAKE) check
	$(MAKE) check TESTS='flags/slow packaging/slow traps/slow'
	$(MAKE) check TESTS=traps TEST_FLAGS=-O3
	$(MAKE) check TESTS=traps TEST_FLAGS='-flto -g'
	for goal in $(other_gccs) outside-tests cost mutations fuzz; do $(MAKE) $$goal GOALS=check || exit; done

.PHONY: fuzz outside-tests cost mutations check-full $(other_gccs)
