// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"fmt"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestScopeOfOneNamespace(t *testing.T) {
	t.Parallel()
	s, outside := env.Scenario(t), env.Scenario(t)
	// Any cluster-wide read of a namespaced kind would be refused.
	account := s.ServiceAccount("manager", `[{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]`)
	s.Apply(fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: %[1]s}
rules:
  - {apiGroups: [health.fluxaddons.io], resources: [healthrulesets, healthrulesets/status], verbs: [list, watch, update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: %[1]s}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %[1]s}
subjects: [{kind: ServiceAccount, name: manager, namespace: %[1]s}]`, s.Namespace))
	manager := s.OwnManager(harness.ManagerOptions{
		Config: account, Args: []string{"--watch-all-namespaces=false"}, Env: []string{"RUNTIME_NAMESPACE=" + s.Namespace},
	})
	outside.Apply(fmt.Sprintf(`
apiVersion: health.fluxaddons.io/v1alpha1
kind: HelmReleaseHealth
metadata: {name: db, labels: {%s: %s}}
spec: {helmReleaseRef: {name: db}}`, harness.ShardLabel, s.Namespace))

	installHealthyDatabase(s, "db", harness.DisableWait)
	s.Observe(s.Database("db"), diskFull)
	closed := s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full")
	s.Expect(closed.Status.Conditions).To(HaveEach(HaveField("Message", Not(ContainSubstring("polling")))))
	s.Expect(outside.GetHealth("db")()).To(HaveField("Status.Conditions", BeEmpty()))
	s.Expect(manager.Log()).NotTo(ContainSubstring("forbidden"))
}

func TestScopeOfShards(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	shard := s.OwnManager(harness.ManagerOptions{})
	moveTo := func(value string) string {
		return fmt.Sprintf("metadata: {labels: {%s: %s}}", harness.ShardLabel, value)
	}
	expectOwner := func(name string, owner, other *harness.Manager) {
		t.Helper()
		open := fmt.Sprintf("helm_health_gate_open{name=%q,namespace=%q}", name, s.Namespace)
		s.Eventually(func() (map[string]float64, error) { return owner.Series(s.T.Context()) }).Should(HaveKey(open))
		s.Eventually(func() (map[string]float64, error) { return other.Series(s.T.Context()) }).ShouldNot(HaveKey(open))
	}

	// The gate is on the scenario's shard. Its release and its dependant are on the other.
	installDatabase(s, "db", harness.DisableWait)
	s.Patch(s.ReleaseRef("db"), moveTo("null"))
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Patch(s.Release("app", s.DependsOnSeal("db")), moveTo("null"))
	waiting := s.ExpectRelease("app", harness.BeNotReady(helmv2.DependencyNotReadyReason))
	s.Expect(waiting.Annotations).NotTo(HaveKey(meta.ReconcileRequestAnnotation))
	s.Observe(s.Database("db"), running)
	s.ExpectOpen("db")
	s.Expect(s.ExpectInstalled("app").Annotations).To(HaveKey(meta.ReconcileRequestAnnotation), "the dependant should have been woken")
	expectOwner("db", shard, env.Manager)

	// Neither manager may sweep the other's seal, not even while the gate changes hands.
	states := s.RecordRelease("db")
	s.Patch(s.HealthRef("db"), moveTo("null"))
	expectOwner("db", env.Manager, shard)
	s.Patch(s.ReleaseRef("db"), "metadata: {annotations: {touched: once}}")
	s.Consistently(s.GetHealth("db"), "1s").Should(harness.BeReady())
	s.Expect(states()).To(HaveEach(harness.HaveSealAnnotation("db")))
	s.Observe(s.Database("db"), diskFull)
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full")

	// Enrolment follows the release's shard.
	s.Patch(s.ReleaseRef("app"), fmt.Sprintf(`metadata: {labels: {%s: %s, %s: "true"}}`, harness.ShardLabel, s.Namespace, v1alpha1.EnabledLabel))
	s.Expect(s.ExpectOpen("app").Labels).To(HaveKeyWithValue(harness.ShardLabel, s.Namespace))
	expectOwner("app", shard, env.Manager)
}
