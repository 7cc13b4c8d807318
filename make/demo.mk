.PHONY: demo
demo:
	@scripts/packages.sh install build
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@scripts/demo.sh $(BUILD)/cgrade $(BUILD)/demo
