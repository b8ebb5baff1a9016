# Builds the plugin for the compiler named by CXX.

BUILD ?= build
CXXFLAGS ?= -O2

gcc_plugin_dir := $(shell $(CXX) -print-file-name=plugin)
plugin_flags := -std=c++17 -fPIC -fno-rtti -fno-exceptions -fvisibility=hidden -Wall -Wextra \
	-iquote plugin -iquote $(BUILD) -isystem $(gcc_plugin_dir)/include
sources := $(sort $(wildcard plugin/*.cc plugin/*/*.cc))
objects := $(sources:%.cc=$(BUILD)/%.o)
models := $(sort $(wildcard models/*/*.toml))

$(BUILD)/rcopt.so: $(objects)
	$(CXX) -shared $(CXXFLAGS) $(LDFLAGS) $^ -o $@

$(BUILD)/%.o: %.cc
	@mkdir -p $(@D)
	$(CXX) $(plugin_flags) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/plugin/model/bundled.o: $(BUILD)/bundled-models.inc
$(BUILD)/bundled-models.inc: scripts/embed-models $(models) $(wildcard models/*/) models
	@mkdir -p $(@D)
	scripts/embed-models $(models) >$@

clean:
	rm -rf $(BUILD)

.PHONY: clean
.DELETE_ON_ERROR:
-include $(objects:.o=.d)
