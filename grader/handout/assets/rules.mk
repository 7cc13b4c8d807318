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
HEADERS := $(wildcard *.h)
FOLDERS := $(shell find .cgrade/template/* .cgrade/submitted -type d 2>/dev/null)
JOINING := $(MOCKS)
IS_MAC := $(filter Darwin,$(shell uname))
# Before make 4.3, a bare one starts a comment even inside a function call.
HASH := \#

# Your sources are all that fit the patterns, less cmocka tests and those that another includes. If
# two define a function, the first counts, as it does in grading.
ifdef PATTERNS
own = $(sort $(patsubst ./%,%,$(shell find . \( -name '.?*' -o -path ./build -o -name CMakeFiles \
	-o -name '*[!-+.,_[:alnum:]]*' \) -prune -o -type f \( $(1) \) -print)))
HEADERS := $(call own,-name '*.h')
FOUND := $(call own,-name '*.c' $(PATTERNS))
INCLUDED := $(shell sed -n 's|^[$(HASH) ]*include *"\(.*/\)*\([^/]*\.c\)".*|\2 %/\2|p' /dev/null $(FOUND) $(HEADERS))
TESTS := $(shell awk 'FNR == 1 { open = 1 } /^.if/ { open = 0 } \
	open && /^[^\/*]*cmocka_run_group_tests/ { print FILENAME }' /dev/null $(FOUND))
FOUND := $(filter-out $(INCLUDED) $(TESTS),$(FOUND))
SPARE := $(shell printf '%s\n' $(FOUND) | grep -Ei \
	'(^|[/_.-])(tests?|old|bak|backup|copy|orig|original|te?mp|scratch|debug|demo|examples?)[/_.0-9-]')
FOUND := $(filter-out $(SPARE),$(FOUND))
SOURCES := $(filter main.c %/main.c,$(FOUND)) $(filter-out main.c %/main.c,$(FOUND)) $(SPARE)
HEADERS += $(filter $(INCLUDED),$(call own,-name '*.c'))
parents = $(if $(filter-out ./,$(1)),$(1) $(call parents,$(dir $(1:/=))))
OWN_FOLDERS := $(sort $(foreach header,$(HEADERS),$(call parents,$(dir $(header)))))
JOINING += $(if $(IS_MAC),,--allow-multiple-definition)
endif

# A folder is searched for <name.h> too, unless that would hide a header of the machine's.
search = $(if $(wildcard $(patsubst $(1)/%,/usr/include/%,$(wildcard $(1)/*.h))),-iquote ,-I)$(1)
INCLUDES := -iquote . $(addprefix -iquote ,$(if $(FOLDERS),,.cgrade/template)) \
	$(foreach folder,$(OWN_FOLDERS:/=) $(if $(FOLDERS),.cgrade/template) $(FOLDERS),$(call search,$(folder)))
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
	@$(if $(HAS_RULES),echo "These tests do not look for leaks or apply the assignment's rules and limits; 'make grade' does.")
	@build/test --apart $(TEST) $(STEP)

# A function that you have not written fails only its own tests. Apple's linker must be told which.
MAY_BE_MISSING := $(if $(IS_MAC),$$(sed 's/^/-Wl,-U,_/' .cgrade/names.txt))
SUITE := $(patsubst .cgrade/%.c,build/suite/%.o,$(wildcard .cgrade/tests/*.c) $(CHECKS))
build/test: $(SUITE) $(OBJECTS)
	@$(LINK) -o $@ $^ $$(pkg-config --libs cmocka) $(LDLIBS) $(MAY_BE_MISSING)

build/suite/%.o: .cgrade/%.c .cgrade/tests/harness.h $(HEADERS)
	@pkg-config --exists cmocka || { echo "This needs cmocka (libcmocka-dev) and pkg-config." >&2; exit 1; }
	@mkdir -p $(@D)
	@$(LINK) -fno-sanitize=undefined $$(pkg-config --cflags cmocka) -c -o $@ $<

# Only the assignment's names stay global, so your own main and helpers clash with nothing.
$(OBJECTS): $(patsubst %.c,build/objects/%.o,$(PROVIDED) $(SOURCES))
ifeq ($(IS_MAC),)
	@$(LD) -r $(JOINING) -o $@ $^
	@objcopy --keep-global-symbols=.cgrade/names.txt $@
else
	@$(if $(MOCKS),echo "This assignment replaces functions in a way that needs Linux." >&2; exit 1)
	@nm -gjU $^ | sed -n 's/^_\([^_]\)/\1/p' | grep -vxFf .cgrade/names.txt | sed 's/^/_/' >build/own.txt
	@$(CC) -r -nostdlib -Wl,-unexported_symbols_list,build/own.txt -o $@ $^
endif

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
	$(COMPILE) $(call flags_for,$(SOURCES)) $(LDFLAGS) $(JOINING:%=-Xlinker %) -o $@ \
		$(PROVIDED) $(SOURCES) $(LDLIBS)

clean: ## Remove what was built
	rm -rf build

help:
	@cat $(MAKEFILE_LIST) | sed -n '$(if $(IS_PROGRAM),,/^run:/d;)s/^\([a-z_-]*\):.* ## /\1|/p' | \
		while IFS='|' read -r name text; do printf '  make %-12s%s\n' "$$name" "$$text"; done

include $(wildcard *.mk */*.mk)
