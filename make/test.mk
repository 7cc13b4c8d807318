# Unit tests link the grader under ASan and UBSan. End-to-end tests drive the real binary.

SANITIZE := -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/san/%.o,$(wildcard tests/support/*.c))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/e2e/test_*.c tests/unit/test_*.c))
TESTS ?= $(wildcard tests/e2e/test_*.sh) $(TEST_PROGRAMS)

.PHONY: test test-programs
test:
	@scripts/packages.sh install build review test
	@$(MAKE) --no-print-directory -j$(JOBS) test-programs
	@CGRADE=$(abspath $(BUILD)/cgrade) tests/run.sh $(TESTS)

# The samples must get their stated marks under each compiler. It takes a minute or so for each.
COMPILERS ?= gcc clang
.PHONY: test-toolchains
test-toolchains:
	@scripts/packages.sh install build test
	@$(MAKE) --no-print-directory -j$(JOBS) test-programs TESTS=$(BUILD)/tests/e2e/test_samples
	@failed=; for compiler in $(COMPILERS); do \
		echo "With $$compiler:"; \
		CGRADE_CC=$$compiler CGRADE=$(abspath $(BUILD)/cgrade) \
			tests/run.sh $(BUILD)/tests/e2e/test_samples || failed="$$failed $$compiler"; \
	done; [ -z "$$failed" ] || { echo "The marks are wrong with:$$failed"; exit 1; }

test-programs: all $(TESTS)

$(BUILD)/san/%.o: %.c $(BUILD)/settings | libraries
	@mkdir -p $(@D)
	@echo "  CC  $< (sanitized)"
	@$(CC) $(PROJECT_FLAGS) -Itests $(CPPFLAGS) $(SANITIZE) -MMD -MP -c -o $@ $<

$(BUILD)/san/libcgrade.a: $(addprefix $(BUILD)/san/,$(OBJECTS)) $(TEST_SUPPORT)
	@rm -f $@
	@$(AR) rcsT $@ $^

$(BUILD)/tests/%: $(BUILD)/san/tests/%.o $(BUILD)/san/libcgrade.a
	@mkdir -p $(@D)
	@$(CC) $(SANITIZE) $(LDFLAGS) -Wl,--build-id -o $@ $^ $(LIBS) -lcmocka
