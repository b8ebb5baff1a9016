# The evidence that docs/safety.md describes.

COMPILERS ?= $(BUILD)/compilers
OTHER_GCCS := 13 14 15 16
fuzzer = PYTHONPATH=scripts python3 -m fuzz --cxx '$(CXX)' --flags='$(TEST_FLAGS)' --plugin $(PLUGIN) \
	--work $(BUILD)/fuzz

fuzz: $(PLUGIN)
	@$(fuzzer) $(FUZZ)

# `make gcc-16 GOALS=check` makes those goals with conda-forge's GCC 16, on Debian's libraries.
$(OTHER_GCCS:%=gcc-%): gcc-%:
	@scripts/safety/conda-gcc $* $(COMPILERS)/$*
	@$(MAKE) CXX=$(abspath $(COMPILERS)/$*/bin/g++) BUILD=$(BUILD)/gcc-$* TEST_FLAGS=--sysroot=/ $(GOALS)

.PHONY: fuzz $(OTHER_GCCS:%=gcc-%)
