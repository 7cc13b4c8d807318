CGRADE ?= cgrade
CFLAGS ?= -g -Wall -Wextra -Wno-unused-parameter
# These stop a program at a memory error. Build without them by `make clean; make test SANITIZE=`.
SANITIZE ?= -fsanitize=address,undefined
export ASAN_OPTIONS ?= detect_leaks=0

# The dialect is the grader's, whatever the compiler's age. Old ones know C17 only as C11, and new
# ones make errors of what used to be warnings.
accepted = $(shell $(CC) -Werror $(1) -E -x c /dev/null >/dev/null 2>&1 && echo $(1))
standard = $(or $(call accepted,-std=$(1)),-std=$(subst 17,11,$(subst 18,11,$(1))))
DIALECT := $(call standard,$(STANDARD))
TEST_DIALECT := $(call standard,gnu17)
LENIENT := $(call accepted,-fpermissive) $(addprefix -Wno-error=,implicit-function-declaration \
	implicit-int int-conversion incompatible-pointer-types return-type)
INCLUDES := -iquote . -iquote .cgrade/template
HEADERS := $(wildcard *.h)
COMPILE = $(CC) $(INCLUDES) $(DIALECT) $(COURSE_FLAGS) $(CFLAGS) $(SANITIZE) $(LENIENT)

# For the programs that call your functions: `$(LINK) -o $@ program.c $(OBJECTS) $(LDLIBS)`.
OBJECTS := build/solution.o
LINK = $(CC) $(INCLUDES) $(COURSE_FLAGS) $(TEST_DIALECT) $(LENIENT) -g -w $(SANITIZE) $(LDFLAGS)

.PHONY: grade test run help clean
.DELETE_ON_ERROR:

grade: ## Grade the examples; STEP=id for one step
	@command -v "$(CGRADE)" >/dev/null || { \
		echo "cgrade is not installed. If it is elsewhere: make grade CGRADE=/path/to/cgrade"; \
		echo "'make test' works without it."; exit 1; } >&2
	@"$(CGRADE)" grade . . --trust $(addprefix --step ,$(STEP))
	@$(if $(UNTRIED),echo "These steps have no examples and count in the final grading only: $(UNTRIED)")

test: build/test ## Run the examples as cmocka tests; STEP=id for one step, TEST=name for one test
	@build/test --apart $(TEST) $(STEP)

SUITE := $(patsubst .cgrade/%.c,build/suite/%.o,$(wildcard .cgrade/tests/*.c) $(CHECKS))
build/test: $(SUITE) $(OBJECTS)
	@$(LINK) -o $@ $^ $$(pkg-config --libs cmocka) $(LDLIBS)

build/suite/%.o: .cgrade/%.c .cgrade/tests/harness.h $(HEADERS)
	@pkg-config --exists cmocka || { echo "This needs cmocka (libcmocka-dev) and pkg-config." >&2; exit 1; }
	@mkdir -p $(@D)
	@$(LINK) -fno-sanitize=undefined $$(pkg-config --cflags cmocka) -c -o $@ $<

# Only the assignment's names stay global, so your own main and helpers clash with nothing.
$(OBJECTS): $(patsubst %.c,build/objects/%.o,$(SOURCES) $(PROVIDED))
	@$(LD) -r -o $@ $^
	@objcopy --keep-global-symbols=.cgrade/names.txt $@

# A function that is `inline` and no more links only when optimised. One that is named like a POSIX
# function, such as getline, builds only as ISO C.
ISO := $(subst gnu,c,$(DIALECT))
builds = $(COMPILE) -fsyntax-only $(1) 2>/dev/null
flags_for = $(shell grep -hw inline $(1) | grep -qvw -e static -e extern && echo -Dinline=; \
	$(call builds,$(1)) || { $(call builds,$(ISO) $(1)) && echo $(ISO); })

build/objects/%.o: %.c $(HEADERS)
	@mkdir -p $(@D) && echo '*' >build/.gitignore
	@echo "Compiling $<"
	@$(COMPILE) $(call flags_for,$<) -c -o $@ $<

ifdef IS_PROGRAM
run: build/program ## Run your program; ARGS="..." for its arguments
	@build/program $(ARGS)
endif

build/program: $(SOURCES) $(PROVIDED) $(HEADERS)
	@mkdir -p $(@D) && echo '*' >build/.gitignore
	$(COMPILE) $(call flags_for,$(SOURCES)) $(LDFLAGS) -o $@ $(SOURCES) $(PROVIDED) $(LDLIBS)

clean: ## Remove what was built
	rm -rf build

help:
	@cat $(MAKEFILE_LIST) | sed -n '$(if $(IS_PROGRAM),,/^run:/d;)s/^\([a-z_-]*\):.* ## /\1|/p' | \
		while IFS='|' read -r name text; do printf '  make %-12s%s\n' "$$name" "$$text"; done

include $(wildcard *.mk */*.mk)
