# `make` builds build/cgrade and its review server. The other targets are listed in docs/development.md.

BUILD ?= build
CFLAGS ?= -O2 -g
JOBS := $(shell nproc)

# `cgrade package` copies every shared library that cgrade links into each package. So the review
# server, whose libraries are large, is a separate program. It is left out where they are missing.
SERVER := $(shell pkg-config --exists libmicrohttpd 2>/dev/null && echo $(BUILD)/cgrade-review)
MODULES := glib-2.0 yaml-0.1 libdw libelf libseccomp jansson libarchive zlib
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# Expanded on use, because `make demo` and `make test` may first have to install the libraries.
module_flags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(MODULES) 2>/dev/null))
PROJECT_FLAGS = $(eval PROJECT_FLAGS := -std=c11 -D_GNU_SOURCE -Igrader $(WARNINGS) \
	$(module_flags))$(PROJECT_FLAGS)

# The shared libarchive loads libxml2 and over 30 MB of ICU, for a format that cgrade never reads.
# The static one contributes only the formats in use. Its licence is then embedded for packages to
# carry, so it is chosen only where both files exist. `make LIBARCHIVE=shared` overrides this.
ARCHIVE_LICENCE := /usr/share/doc/libarchive-dev/copyright
LIBARCHIVE ?= $(if $(and $(wildcard $(ARCHIVE_LICENCE)), \
	$(wildcard $(shell pkg-config --variable=libdir libarchive 2>/dev/null)/libarchive.a)),static,shared)
ifeq ($(LIBARCHIVE),static)
STATIC_LICENCE := $(ARCHIVE_LICENCE)
# One of its objects lists every format's writer, and only --gc-sections drops that unused list.
ARCHIVE_LIBS = -Wl,--gc-sections -l:libarchive.a \
	$(filter-out -larchive -lxml2,$(shell pkg-config --static --libs libarchive))
else
ARCHIVE_LIBS = $(shell pkg-config --libs libarchive)
endif
LIBS = -Wl,--as-needed $(ARCHIVE_LIBS) $(shell pkg-config --libs $(filter-out libarchive,$(MODULES))) \
	-lcsv -lm

# The runner is linked when an assignment is prepared, so it is embedded as an object, with the
# headers that its generated glue needs. It is never instrumented, whatever CFLAGS says. Vector
# copies of the small structs that it has just filled would only stall it.
RUNNER_FLAGS := -O3 -fno-tree-vectorize -fPIE -fvisibility=hidden -fno-strict-aliasing -fno-stack-protector \
	-fno-omit-frame-pointer -U_FORTIFY_SOURCE
ASSETS := $(BUILD)/runner.o grader/value/type.h grader/runner/glue.h docs/spec.schema.json \
	$(STATIC_LICENCE) $(sort $(shell find grader -path '*/assets/*' -type f))
SOURCES := $(filter-out grader/runner/% grader/server/% grader/cli/main.c, \
	$(wildcard grader/*/*.c grader/spec/*/*.c))
OBJECTS := $(SOURCES:%.c=%.o) embedded.o

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean libraries FORCE
all: $(BUILD)/cgrade $(SERVER)

libraries:
	@scripts/packages.sh check build

$(BUILD)/cgrade: $(addprefix $(BUILD)/obj/,grader/cli/main.o $(OBJECTS))
	@echo "  LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--build-id -o $@ $^ $(LIBS)

$(BUILD)/cgrade-review: $(addprefix $(BUILD)/obj/,grader/server/main.o grader/server/http.o $(OBJECTS))
	@echo "  LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(shell pkg-config --libs libmicrohttpd)

$(BUILD)/obj/%.o: %.c $(BUILD)/settings | libraries
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The runner is compiled as one unit, so that calls between its files can be inlined.
$(BUILD)/runner.o: $(wildcard grader/runner/*.[ch] grader/runner/*/*.[ch] grader/base/bytes.h grader/value/*.h) $(BUILD)/settings | libraries
	@echo "  CC  grader/runner/"
	@printf '#include "%s"\n' $(filter %.c,$^) | \
		$(CC) -std=c11 -D_GNU_SOURCE -Igrader $(RUNNER_FLAGS) -x c -c -o $@ -

$(BUILD)/%/embedded.o: scripts/embed.sh $(ASSETS) $(BUILD)/asset-names | libraries
	@mkdir -p $(@D)
	@scripts/embed.sh $(ASSETS) >$(@:.o=.s)
	@$(CC) -c -o $@ $(@:.o=.s)

# These files are rewritten only when their text changes, so that a different compiler, flag or
# list of assets causes a rebuild.
remember = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@
$(BUILD)/settings: FORCE
	$(call remember,$(CC) $(CPPFLAGS) $(CFLAGS))
$(BUILD)/asset-names: FORCE
	$(call remember,$(ASSETS))

clean:
	rm -rf $(BUILD)

include $(wildcard make/*.mk)
-include $(shell find $(BUILD) -name '*.d' -type f 2>/dev/null)
