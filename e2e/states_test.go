// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func suspendRelease(s *harness.Scenario, name string) {
	s.T.Helper()
	s.Patch(s.ReleaseRef(name), "spec: {suspend: true}")
	s.ExpectRelease(name, harness.HaveRevision(0))
}

func TestMissingRelease(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Health("db", harness.DatabaseRule)
	s.ExpectHealth("db", harness.BeNotReady(v1alpha1.ReleaseNotFoundReason, "HelmRelease", "db"))

	installHealthyDatabase(s, "db")
	s.Delete(s.ReleaseRef("db"))
	s.ExpectHealth("db", harness.BeNotReady(v1alpha1.ReleaseNotFoundReason))
}

func TestNeitherInventoryNorStorage(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Release("app")
	s.ExpectInstalled("app")
	// Flux would put both back.
	suspendRelease(s, "app")
	s.Delete(s.Object("v1", "Secret", "sh.helm.release.v1.app.v1"))
	s.Must(s.Client.Status().Patch(t.Context(), s.ReleaseRef("app"), client.RawPatch(types.MergePatchType, []byte(`{"status":{"inventory":null}}`))))

	s.Health("app")
	s.ExpectClosed("app", "", "inventory")
}

func TestEmptyInventory(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Publish(harness.Chart{Name: "empty"})
	s.Release("empty")
	s.Health("empty")
	health := s.ExpectOpen("empty")
	s.Expect(health).To(harness.HaveCondition(meta.ReadyCondition, metav1.ConditionTrue, v1alpha1.SucceededReason, "no objects"))
}

func TestRolledBackRelease(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	installHealthyDatabase(s, "db", `{upgrade: {remediation: {remediateLastFailure: true}}, healthCheckExprs: [
  {apiVersion: example.com/v1, kind: Database, current: "true", failed: "spec.version == '2.0.0'"}]}`)

	s.Publish(harness.DatabaseChart("db", "2.0.0"))
	s.ExpectRelease("db", harness.BeNotReady(helmv2.RollbackSucceededReason), harness.HaveRevision(3))
	s.ExpectClosed("db", v1alpha1.ReleaseNotReadyReason, "rollback")

	s.Publish(harness.DatabaseChart("db", "2.0.1"))
	s.Expect(s.ExpectOpen("db").Status.Release.ChartVersion).To(Equal("2.0.1"))
}

func TestSuspendedReleaseIsStillJudged(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	installHealthyDatabase(s, "db")
	suspendRelease(s, "db")
	s.Reconcile(s.HealthRef("db"))
	s.Expect(s.ExpectOpen("db")).To(harness.HaveCondition(meta.ReadyCondition, metav1.ConditionTrue, v1alpha1.SucceededReason, "suspended"))

	s.SetStatus(s.Database("db"), diskFull)
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full")
}

func TestFaultyRulesCloseTheGate(t *testing.T) {
	t.Parallel()
	for _, fault := range []struct {
		name, current, reason string
		message               []string
		stalled               bool
	}{
		{name: "bad CEL", current: "status.phase ==", reason: v1alpha1.InvalidCELExpressionReason, message: []string{"current", "Syntax error"}, stalled: true},
		{name: "not a boolean", current: "status.phase", reason: v1alpha1.HealthCheckFailedReason, message: []string{"Database", "bool"}},
		{name: "misspelt field", current: "status.phaze == 'Running'", reason: v1alpha1.ProgressingReason, message: []string{"Database", "phaze"}},
	} {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			s := env.Scenario(t)
			installHealthyDatabase(s, "db")
			stalled := harness.HaveCondition(meta.StalledCondition, metav1.ConditionTrue, "")

			s.Health("db", `healthCheckExprs: [{apiVersion: example.com/v1, kind: Database, current: "`+fault.current+`"}]`)
			health := s.ExpectClosed("db", fault.reason, fault.message...)
			s.Expect(stalled.Match(health)).To(Equal(fault.stalled), "Stalled")

			s.Health("db", harness.DatabaseRule)
			s.Expect(s.ExpectOpen("db")).NotTo(stalled)
		})
	}
}
