// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package install_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestUndeployLeavesNothing(t *testing.T) {
	// No kubelet ends the running manager, so it stays as a Pod on a lost node would, and wants its gates back.
	t.Run("running", func(t *testing.T) { expectCleanRemoval(env.Scenario(t), func(*harness.Manager) error { return nil }) })
	t.Run("down", func(t *testing.T) { expectCleanRemoval(env.Scenario(t), (*harness.Manager).Kill) })
}

func expectCleanRemoval(s *harness.Scenario, before func(*harness.Manager) error) {
	deploy(s, "shard")
	manager := runDeployment(s, harness.ManagerName)
	installDatabase(s, "enrolled")
	s.Patch(s.ReleaseRef("enrolled"), "metadata: {labels: {"+v1alpha1.EnabledLabel+": mirror}, annotations: {example.com/owner: data}}")
	installDatabase(s, "written")
	s.Health("written", harness.DatabaseRule, "gate: {mirror: {enabled: true}}")
	s.Health("second", "helmReleaseRef: {name: written}", harness.DatabaseRule)
	s.ExpectOpen("enrolled")
	s.ExpectRelease("written", harness.BeSealed("written"), harness.BeSealed("second"))
	s.ExpectRelease("enrolled-health", harness.BeReady())
	s.ExpectRelease("written-health", harness.BeReady())
	// Nothing takes this finalizer off, as nothing does Flux's while helm-controller is down.
	s.Patch(s.ReleaseRef("written-health"), "metadata: {finalizers: [finalizers.fluxcd.io, example.com/stuck]}")
	installDatabase(s, "mislabelled")
	s.Patch(s.ReleaseRef("mislabelled"), "metadata: {labels: {"+v1alpha1.MirrorOfLabel+": written}}")
	s.Must(before(manager))

	runMake(s, "undeploy")

	s.Consistently(func(g Gomega) {
		for _, mirror := range []string{"enrolled-health", "written-health"} {
			g.Expect(s.Exists(s.ReleaseRef(mirror))()).To(BeFalse(), mirror)
		}
		g.Expect(s.GetRelease("enrolled")()).To(HaveField("Annotations", Equal(map[string]string{"example.com/owner": "data"})))
		g.Expect(s.GetRelease("written")()).To(HaveField("Annotations", BeEmpty()))
	}).Should(Succeed())
	for _, name := range []string{"enrolled", "written", "mislabelled"} {
		s.Expect(s.GetRelease(name)()).To(And(harness.BeReady(), HaveField("DeletionTimestamp", BeNil())))
		s.Expect(s.Exists(s.Database(name))()).To(BeTrue())
	}
	installed, err := harness.Kustomize(s.T.Context(), "shard")
	s.Must(err)
	for _, obj := range installed {
		s.Expect(s.Exists(obj)()).To(BeFalse(), "%s %s", obj.GetKind(), obj.GetName())
	}
	s.Expect(run(s, harness.NeedTool(s.T, "kubectl"), "get", "leases,deployments", "--namespace", harness.FluxNamespace, "--output", "name")).
		To(Equal("deployment.apps/helm-controller\n"))

	// It would end by itself once it had lost its lease for long enough.
	s.Must(manager.Kill())
	runMake(s, "undeploy")
}
