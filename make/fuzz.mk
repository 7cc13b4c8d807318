# `make fuzz` runs each tests/fuzz/fuzz_NAME.c under libFuzzer; `make fuzz-NAME` runs one. The corpus
# and any failing input stay in build/fuzz/. FUZZ_SEEDS_NAME lists files to start from.

FUZZ_SECONDS ?= 300
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_FLAGS := -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
FUZZ_SEEDS_spec = $(shell find specs tests grader -name spec.yaml)

.PHONY: fuzz
fuzz: $(addprefix fuzz-,$(FUZZ_NAMES))

fuzz-%: $(BUILD)/fuzz/fuzz_% FORCE
	@mkdir -p $<.corpus
	@for seed in $(FUZZ_SEEDS_$*); do cp $$seed $<.corpus/$$(echo $$seed | tr / _); done
	G_SLICE=always-malloc $< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=$<- $<.corpus

$(BUILD)/fuzz/%.o: %.c | libraries
	@mkdir -p $(@D)
	@echo "  CC  $< (for fuzzing)"
	@clang $(PROJECT_FLAGS) -Itests $(CPPFLAGS) $(FUZZ_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/fuzz/libcgrade.a: $(addprefix $(BUILD)/fuzz/,$(OBJECTS) tests/support/test.o \
		tests/support/hostile.o)
	@rm -f $@
	@$(AR) rcsT $@ $^

$(BUILD)/fuzz/fuzz_%: $(BUILD)/fuzz/tests/fuzz/fuzz_%.o $(BUILD)/fuzz/libcgrade.a
	@clang $(FUZZ_FLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -lcmocka
