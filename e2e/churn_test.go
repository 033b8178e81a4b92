// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// These scenarios keep the default interval of ten minutes, so no resync can hide a lost change.

func TestChurnOfACRD(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	v1, v2 := s.Group()+"/v1", s.Group()+"/v2"
	s.ServiceAccount("getter", `[{apiGroups: ["*"], resources: ["*"], verbs: [get]}, {apiGroups: [""], resources: [secrets], verbs: [list]}]`)
	// A gate without a watch is told nothing when the kind changes.
	gates := map[string]string{"watched": "{}", "polled": "serviceAccountName: getter"}
	for gate, spec := range gates {
		stageRelease(s, gate, spec, s.Namespace+"_main_"+s.Group()+"_Queue")
		s.Health(gate, `healthCheckExprs: [{apiVersion: `+v1+`, kind: Queue, message: status.lastError,
  current: "status.phase == 'Running'", failed: "status.phase == 'Failed'"}]`)
	}
	expectClosed := func(part string) {
		t.Helper()
		for gate := range gates {
			s.ExpectClosed(gate, v1alpha1.HealthCheckFailedReason, part)
		}
	}
	expectOpen := func() {
		t.Helper()
		for gate := range gates {
			s.ExpectOpen(gate)
		}
	}

	expectClosed("does not serve its kind")
	s.Must(env.InstallCRDs(harness.CRD(s.Group(), "Queue")))
	stageObject(s, v1, "Queue", "main", running)
	expectOpen()

	s.Delete(harness.CRD(s.Group(), "Queue"))
	expectClosed("does not serve its kind")
	s.Must(env.InstallCRDs(harness.CRD(s.Group(), "Queue")))
	stageObject(s, v1, "Queue", "main", running)
	expectOpen()

	crd := harness.CRD(s.Group(), "Queue")
	crd.Spec.Versions = append(crd.Spec.Versions, crd.Spec.Versions[0])
	crd.Spec.Versions[0].Served, crd.Spec.Versions[0].Storage, crd.Spec.Versions[1].Name = false, false, "v2"
	s.Must(env.InstallCRDs(crd))
	s.Eventually(s.Exists(s.Object(v1, "Queue", "main"))).Should(BeFalse())
	s.Observe(s.Object(v2, "Queue", "main"), diskFull)
	expectClosed("disk full")
	s.Observe(s.Object(v2, "Queue", "main"), running)
	expectOpen()
}

func TestChurnOfHelmsLabel(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	installHealthyDatabase(s, "db", harness.DisableWait)
	for _, label := range []string{"null", "other", "null"} {
		states := s.RecordRelease("db")
		s.Patch(s.Database("db"), "metadata: {labels: {helm.toolkit.fluxcd.io/name: "+label+"}}")
		s.Consistently(s.GetHealth("db"), "500ms").Should(harness.BeReady())
		s.Expect(states()).To(HaveEach(harness.HaveSealAnnotation("db")))
		s.Observe(s.Database("db"), diskFull)
		s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full")
		s.Observe(s.Database("db"), running)
		s.ExpectOpen("db")
	}
	s.Delete(s.Database("db"))
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "is missing")
}

func TestChurnOfTheRightToWatch(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	allow := func(verbs string) {
		s.ServiceAccount("tenant", `[{apiGroups: [""], resources: [secrets], verbs: [get, list]},
  {apiGroups: [example.com], resources: [databases], verbs: [`+verbs+`]}]`)
	}
	polling := harness.HaveCondition(v1alpha1.ReadyCondition, metav1.ConditionTrue, "", "polling databases")
	allow("get")
	stageDatabase(s, "db", running)
	stageRelease(s, "db", asTenant, stagedDatabaseID(s.Namespace, "db"))
	s.Health("db", harness.DatabaseRule)
	s.ExpectHealth("db", polling)
	s.Observe(s.Database("db"), diskFull)
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full")
	s.Observe(s.Database("db"), running)
	s.ExpectHealth("db", polling)

	allow("get, list, watch")
	s.ExpectHealth("db", harness.BeReady(), Not(polling))
	s.Observe(s.Database("db"), diskFull)
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full")
}

// expectBrokenAPIContained is a part of TestMultiTenantInstall.
func expectBrokenAPIContained(s *harness.Scenario) {
	// The Service does not exist, so the API server answers 503 and dials nothing.
	broken := s.Apply(fmt.Sprintf(`
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.%[1]s}
spec: {group: %[1]s, version: v1, groupPriorityMinimum: 100, versionPriority: 1, service: {namespace: %[2]s, name: gone}}`,
		s.Group(), s.Namespace))[0]
	stageDatabase(s, "db", running)
	stageRelease(s, "affected", asTenant, stagedDatabaseID(s.Namespace, "db"), s.Namespace+"_main_"+s.Group()+"_Queue")
	s.Health("affected", harness.DatabaseRule)
	s.ExpectClosed("affected", v1alpha1.ClusterUnreachableReason, s.Group(), "503", "1 of 2 healthy")

	s.Must(s.Env.Manager.Stop())
	s.Must(s.Env.Manager.Start())
	stageRelease(s, "other", asTenant, stagedDatabaseID(s.Namespace, "db"))
	s.Health("other", harness.DatabaseRule)
	s.ExpectOpen("other")

	s.Delete(broken)
	s.ExpectClosed("affected", v1alpha1.HealthCheckFailedReason, "does not serve its kind")
}
