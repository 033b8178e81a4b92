// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package install_test tests the ways to install and remove the controller. They change CRDs and cluster-wide rights,
// so they have a cluster of their own and take turns in it.
package install_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

const (
	image    = "example.com/helm-health-controller"
	imageTag = "test"
	running  = "phase: Running"
)

var env harness.Env

func TestMain(m *testing.M) {
	// With no garbage collector, removal cannot lean on one.
	os.Exit(env.Main(m, harness.Options{NoManager: true, Cluster: harness.ClusterOptions{NoControllerManager: true}}))
}

// run runs a program in the repository's root, against the cluster, and returns what it printed.
func run(s *harness.Scenario, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(s.T.Context(), program, args...)
	cmd.Dir = harness.Path()
	cmd.Env = append(os.Environ(), "KUBECONFIG="+env.Kubeconfig, "KUBECACHEDIR="+filepath.Join(env.Dir, "kubectl"), "MAKEFLAGS=")
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func runMake(s *harness.Scenario, args ...string) {
	s.T.Helper()
	output, err := run(s, "make", args...)
	s.Expect(err).NotTo(HaveOccurred(), output)
}

// deploy is `make deploy`, up to the moment that the CRDs are served.
func deploy(s *harness.Scenario, overlay string) {
	s.T.Helper()
	runMake(s, "deploy", "IMG="+image+":"+imageTag, "OVERLAY="+overlay)
	expectServed(s)
}

func expectServed(s *harness.Scenario) {
	s.T.Helper()
	s.Eventually(func() (string, error) {
		return run(s, harness.NeedTool(s.T, "kubectl"), "get", "--raw", "/apis/health.fluxaddons.io/v1alpha1")
	}).Should(And(ContainSubstring(`"helmreleasehealths"`), ContainSubstring(`"healthrulesets"`)))
}

// runDeployment plays the kubelet for an installed Deployment.
func runDeployment(s *harness.Scenario, name string) *harness.Manager {
	s.T.Helper()
	options, err := env.Shipped(s.T.Context(), name)
	s.Must(err)
	manager, err := env.StartManager(options)
	s.Must(err)
	s.T.Cleanup(func() {
		s.Must(manager.Close())
		if s.T.Failed() {
			s.T.Log(manager.Log())
		}
	})
	return manager
}

// installDatabase installs a release of one running Database, and leaves its gate to the caller.
func installDatabase(s *harness.Scenario, name string, spec ...string) {
	s.T.Helper()
	s.Publish(harness.DatabaseChart(name, "1.0.0"))
	s.Release(name, append(spec, harness.DisableWait)...)
	s.ExpectInstalled(name)
	s.SetStatus(s.Database(name), running)
}
