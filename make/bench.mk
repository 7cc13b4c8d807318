.PHONY: bench
# PARTS picks among one_submission, endless, larger_sweep, whole_class, review, similar and scale.
bench:
	@scripts/packages.sh install build review bench
	@$(MAKE) --no-print-directory -j$(JOBS) all $(BUILD)/bench-review
	@CGRADE=$(abspath $(BUILD)/cgrade) tests/bench/bench.sh $(PARTS)

# It drives the browser with the tests' own code, built without their sanitizers.
$(BUILD)/bench-review: tests/bench/review.c $(addprefix tests/support/,test.c browser.c chromium.c reviewer.c) \
		$(BUILD)/obj/grader/base/arena.o
	@echo "  LINK $@"
	@$(CC) $(PROJECT_FLAGS) -Itests $(CFLAGS) -o $@ $^ $(LIBS) -lcmocka
