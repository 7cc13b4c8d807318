# `make coverage` runs the tests on an instrumented build. The runner cannot write a profile from
# its sandbox, so it is not instrumented, and all of its lines count as not covered.

COVERED := $(BUILD)/coverage
COVER := -g --coverage -fprofile-update=atomic

.PHONY: coverage
coverage:
	@scripts/packages.sh install build review test coverage
	@find $(COVERED) -name '*.gcda' -delete 2>/dev/null || true
	@$(MAKE) --no-print-directory BUILD=$(COVERED) CC=gcc CFLAGS="$(COVER)" \
		SANITIZE="$(COVER) -fsanitize=address" $(patsubst %.c,$(COVERED)/obj/%.o,$(wildcard grader/runner/*.c grader/runner/*/*.c)) test
	gcovr --root . --filter grader/ --exclude '.*/assets/' --print-summary --fail-under-line 90 \
		--txt $(COVERED)/report.txt $(COVERED)
