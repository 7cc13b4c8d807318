.PHONY: bench
# PARTS picks among one_submission, endless, larger_sweep, whole_class, similar and scale.
bench:
	@scripts/packages.sh install build bench
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@CGRADE=$(abspath $(BUILD)/cgrade) tests/bench/bench.sh $(PARTS)
