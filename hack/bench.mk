##@ Measure

.PHONY: bench
bench: tools ## Measure a fleet of 1,000 releases beside its peers; needs Linux. ARGS=-h lists the options.
	go build -o bin/bench ./e2e/bench
	bin/bench $(ARGS)
