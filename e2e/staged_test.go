// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"encoding/json"
	"fmt"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// stageRelease writes the status of a settled HelmRelease by hand, as any tenant can. The release is suspended, so
// Flux leaves it alone. spec is a YAML mapping, and the ids are inventory entries of version v1.
func stageRelease(s *harness.Scenario, name, spec string, ids ...string) {
	s.T.Helper()
	inventory := helmv2.ResourceInventory{Entries: []helmv2.ResourceRef{}}
	for _, id := range ids {
		inventory.Entries = append(inventory.Entries, helmv2.ResourceRef{ID: id, Version: "v1"})
	}
	encoded, err := json.Marshal(inventory)
	s.Must(err)
	// Flux's own first write must not come after ours.
	s.Release(name, "suspend: true", spec)
	s.Eventually(s.GetRelease(name)).Should(HaveField("Status.ObservedGeneration", BeNumerically(">", 0)))
	s.Observe(s.ReleaseRef(name), fmt.Sprintf(`
inventory: %[3]s
conditions: [{type: Ready, status: "True", reason: InstallSucceeded, message: staged, lastTransitionTime: &then "2020-01-01T00:00:00Z"}]
history:
  - {name: %[1]s, namespace: %[2]s, version: 1, status: deployed, digest: "sha256:1", configDigest: "sha256:1",
     chartName: staged, chartVersion: 1.0.0, firstDeployed: *then, lastDeployed: *then}`, name, s.Namespace, encoded))
}

func stagedDatabaseID(namespace, name string) string {
	return namespace + "_" + name + "_example.com_Database"
}

// stageDatabase creates a Database that no chart rendered, with the label that Flux would give it.
func stageDatabase(s *harness.Scenario, name, status string) {
	s.T.Helper()
	stageObject(s, harness.DatabaseAPIVersion, "Database", name, status)
}

func stageObject(s *harness.Scenario, apiVersion, kind, name, status string) {
	s.T.Helper()
	object := s.Object(apiVersion, kind, name)
	object.SetLabels(map[string]string{"helm.toolkit.fluxcd.io/name": name})
	s.Eventually(func() error { return s.Env.ApplyObject(s.T.Context(), object) }).Should(Succeed())
	s.Observe(object, status)
}
