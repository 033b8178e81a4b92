// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package e2e_test holds the scenarios, which meet the manager as its users do: through the API server and Flux.
package e2e_test

import (
	"os"
	"testing"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// env is shared by all the scenarios. Only a test without t.Parallel may stop its manager or its API server.
var env harness.Env

func TestMain(m *testing.M) {
	// Flux holds a worker for as long as a release or a Kustomization waits, and many scenarios wait at once.
	workers := []string{"--concurrent=24"}
	os.Exit(env.Main(m, harness.Options{Flux: harness.FluxOptions{HelmArgs: workers, KustomizeArgs: workers}}))
}

const (
	running  = "phase: Running"
	diskFull = "{phase: Failed, lastError: disk full}"
)

// installDatabase installs a release of one Database, which has no status yet, under a HelmReleaseHealth with its rule.
func installDatabase(s *harness.Scenario, name string, releaseSpec ...string) {
	s.T.Helper()
	s.Publish(harness.DatabaseChart(name, "1.0.0"))
	s.Release(name, releaseSpec...)
	s.Health(name, harness.DatabaseRule)
	s.ExpectInstalled(name)
}

// installHealthyDatabase is installDatabase up to an open gate.
func installHealthyDatabase(s *harness.Scenario, name string, releaseSpec ...string) {
	s.T.Helper()
	installDatabase(s, name, releaseSpec...)
	s.SetStatus(s.Database(name), running)
	s.ExpectOpen(name)
}
