// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestGateFollowsACustomResource(t *testing.T) {
	t.Parallel()
	for name, spec := range map[string]string{"Helm waits": "{}", "disableWait": harness.DisableWait} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := env.Scenario(t)
			db, dbName := s.Database("db"), "Database/"+s.Namespace+"/db"

			// Flux calls the release Ready although its Database has no status.
			installDatabase(s, "db", spec)
			s.Publish(harness.AppChart("app", "1.0.0"))
			s.Release("app", s.DependsOnSeal("db"))
			s.ExpectClosed("db", v1alpha1.ProgressingReason, dbName)
			s.ExpectHeld("app")

			s.SetStatus(db, diskFull)
			health := s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, dbName, "disk full")
			s.Expect(health).To(harness.BeUnhealthy(v1alpha1.HealthCheckFailedReason))
			s.Expect(health.Status.Unhealthy).To(ConsistOf(And(
				HaveField("Name", "db"), HaveField("Status", "Failed"), HaveField("Message", "disk full"))))
			s.ExpectHeld("app")

			s.SetStatus(db, running)
			health = s.ExpectOpen("db")
			s.Expect(health.Status.Unhealthy).To(BeEmpty())
			s.Expect(health.Status.Release.Digest).To(Equal(s.ExpectInstalled("db").Status.History[0].Digest))
			s.ExpectInstalled("app")

			s.SetStatus(db, diskFull)
			s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, dbName, "disk full")

			recreated := s.Database("db")
			recreated.SetLabels(db.GetLabels())
			s.Delete(db)
			s.ExpectHealth("db", harness.BeNotReady(v1alpha1.HealthCheckFailedReason, dbName),
				HaveField("Status.Unhealthy", ConsistOf(HaveField("Status", "NotFound"))))
			recreate(s, recreated)
			s.Expect(s.ExpectInstalled("db")).To(harness.HaveRevision(1), "nothing was reinstalled")

			// Someone who re-creates it by hand leaves out Flux's labels.
			s.Delete(db)
			s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, dbName)
			recreate(s, s.Database("db"))
			s.SetStatus(db, diskFull)
			s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, dbName, "disk full")
		})
	}
}

func recreate(s *harness.Scenario, db *unstructured.Unstructured) {
	s.T.Helper()
	s.Must(s.Client.Create(s.T.Context(), db))
	s.SetStatus(db, running)
	s.ExpectOpen("db")
}

func TestReleasesOfOneKindKeepTheirOwnRules(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	installDatabase(s, "primary")
	installDatabase(s, "replica")
	s.Health("replica", `healthCheckExprs: [{apiVersion: example.com/v1, kind: Database,
  current: "status.phase == 'Following'", failed: "status.phase == 'Running'", message: "'split brain'"}]`)
	for _, name := range []string{"primary", "replica"} {
		s.Publish(harness.AppChart("on-"+name, "1.0.0"))
		s.SetStatus(s.Database(name), running)
	}
	s.ExpectOpen("primary")
	s.ExpectClosed("replica", v1alpha1.HealthCheckFailedReason, "split brain")
	s.Release("on-primary", s.DependsOnSeal("primary"))
	s.Release("on-replica", s.DependsOnSeal("replica"))
	s.ExpectInstalled("on-primary")
	s.ExpectHeld("on-replica")

	for _, name := range []string{"primary", "replica"} {
		s.SetStatus(s.Database(name), "phase: Following")
	}
	s.ExpectClosed("primary", v1alpha1.ProgressingReason)
	s.ExpectOpen("replica")
	s.ExpectInstalled("on-replica")
}
