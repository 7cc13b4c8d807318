.PHONY: demo
demo:
	@scripts/packages.sh install build review
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@scripts/demo.sh $(BUILD)/cgrade $(BUILD)/demo
