# Proves each shipped assignment, mutants included. It takes minutes, so `make test` leaves it out.

ASSIGNMENT_CHECKS := $(patsubst specs/%/spec.yaml,check-assignment-%,$(wildcard specs/*/spec.yaml))

.PHONY: check-assignments $(ASSIGNMENT_CHECKS)
check-assignments: $(ASSIGNMENT_CHECKS)

$(ASSIGNMENT_CHECKS): check-assignment-%: $(BUILD)/cgrade
	$(BUILD)/cgrade check specs/$* --mutants
