// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness_test

import (
	"os"
	"testing"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

var env harness.Env

func TestMain(m *testing.M) {
	os.Exit(env.Main(m, harness.Options{
		NoManager: true,
		Cluster:   harness.ClusterOptions{Audit: true},
		Flux:      harness.FluxOptions{HelmArgs: []string{"--concurrent=16"}},
	}))
}
