##@ Chaos

CHAOS_TIME ?= 10m
CHAOS_SEED ?= $(shell date +%s)

.PHONY: chaos
chaos: tools ## Flip objects and upgrade releases around crashes for CHAOS_TIME. CHAOS_SEED repeats a run.
	go test -v -count=1 -timeout=0 $(TEST_FLAGS) -run '^TestChaos$$' ./e2e -args -chaos.time=$(CHAOS_TIME) -chaos.seed=$(CHAOS_SEED)
