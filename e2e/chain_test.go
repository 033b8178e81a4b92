// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

const (
	chainHops   = 5
	chainTarget = 25
)

// BenchmarkChain installs the same chain of releases twice, under Flux's default flags: see `make bench-chain`.
func BenchmarkChain(b *testing.B) {
	own := harness.StartFor(b, harness.Options{})
	var plain, gated time.Duration
	for b.Loop() {
		gated += timeChain(own.Scenario(b), true)
		plain += timeChain(own.Scenario(b), false)
	}
	ratio := float64(plain) / float64(gated)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plain.Seconds()/float64(b.N), "s/plain-chain")
	b.ReportMetric(gated.Seconds()/float64(b.N), "s/gated-chain")
	b.ReportMetric(ratio, "times-faster")
	if ratio < chainTarget {
		b.Logf("MISSED: the target is %d times faster", chainTarget)
	}
}

// timeChain runs from the first apply until the last release is Ready. Each release has a Database, which is
// reported as running as soon as it exists.
func timeChain(s *harness.Scenario, gated bool) time.Duration {
	s.NeedRealFlux()
	s.SetDefaultEventuallyPollingInterval(25 * time.Millisecond)
	name := func(hop int) string { return fmt.Sprint("hop", hop) }
	for hop := range chainHops + 1 {
		s.Publish(harness.DatabaseChart(name(hop), "1.0.0"))
	}

	started := time.Now()
	// The last goes first, so that no hop is skipped because its dependency happened to be installed already.
	for hop := chainHops; hop >= 0; hop-- {
		switch {
		case hop == 0:
			s.Release(name(hop), harness.DisableWait)
		case gated:
			s.Release(name(hop), harness.DisableWait, s.DependsOnSeal(name(hop-1)))
		default:
			s.Release(name(hop), harness.DisableWait, "dependsOn: [{name: "+name(hop-1)+"}]")
		}
		if gated {
			s.Health(name(hop), harness.DatabaseRule)
		}
	}
	for hop := range chainHops + 1 {
		s.Observe(s.Database(name(hop)), running)
	}
	s.ExpectInstalled(name(chainHops))
	if gated {
		s.ExpectOpen(name(chainHops))
	}
	took := time.Since(started)
	for hop := range chainHops + 1 {
		s.Expect(s.GetRelease(name(hop))()).To(And(harness.BeReady(), harness.HaveRevision(1)))
	}
	return took
}
