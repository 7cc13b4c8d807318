# Submissions and the test assignments' solutions under tests/ are data, many broken on purpose.
LINTED ?= $(shell find grader reference student_template specs \
	$(wildcard tests/unit tests/e2e tests/support tests/fuzz tests/bench) \
	-name '*.[ch]' -not -path '*/submissions/*' 2>/dev/null)
SCRIPTS = .ci/run $(shell find scripts tests grader -name '*.sh')
# An assignment's files include the header of the template with the same name.
lint_flags = $(PROJECT_FLAGS) -Itests -iquote $(<D) \
	$(addprefix -I,$(wildcard student_template/$(word 2,$(subst /, ,$<)) $(<D)/template $(<D)/../template))

.PHONY: lint lint-pages lint-files format
lint:
	@scripts/packages.sh install build review test lint
	@$(MAKE) --no-print-directory -j$(JOBS) -k lint-pages lint-files
	shellcheck -x $(SCRIPTS)

# A Node.js that is not Debian's does not look for Debian's modules by itself.
lint-pages: export NODE_PATH := /usr/share/nodejs
lint-pages:
	eslint --format unix $(wildcard grader/*/assets/*.js scripts/*.js)
	node scripts/lint_css.js $(wildcard grader/*/assets/*.css)
	tidy -quiet -errors --drop-empty-elements no grader/review/assets/index.html

lint-files: $(patsubst %,$(BUILD)/lint/%.ok,$(filter %.c,$(LINTED)))
	@clang-format --dry-run --Werror $(LINTED)

$(BUILD)/lint/%.ok: % .clang-tidy
	@mkdir -p $(@D)
	@echo "  LINT $<"
	@$(CC) $(lint_flags) $(if $(filter specs/%,$<),-Wno-missing-prototypes) -Werror -fsyntax-only \
		-MMD -MP -MT $@ -MF $(@:.ok=.d) $<
	@clang-tidy --quiet $< -- $(lint_flags) -w 2>/dev/null
	@touch $@

format:
	clang-format -i $(LINTED)
