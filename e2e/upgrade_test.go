// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"slices"
	"testing"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	"github.com/fluxcd/pkg/runtime/conditions"
	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// revisionChart puts the Helm revision into the Database's spec, so that a forced upgrade changes it too.
func revisionChart(name, version string) harness.Chart {
	return harness.Chart{Name: name, Version: version, Files: harness.Files{"templates/database.yaml": `
apiVersion: example.com/v1
kind: Database
metadata:
  name: {{ .Release.Name }}
spec:
  revision: {{ .Release.Revision }}
`}}
}

// brokenUpgrades has one healthy, sealed release for each way to upgrade, and records all their states.
type brokenUpgrades struct {
	s      *harness.Scenario
	states map[string]func() []*helmv2.HelmRelease
}

func prepareUpgrades(s *harness.Scenario) brokenUpgrades {
	s.T.Helper()
	u := brokenUpgrades{s: s, states: map[string]func() []*helmv2.HelmRelease{"chart": nil, "values": nil, "forced": nil}}
	for name := range u.states {
		s.Publish(revisionChart(name, "1.0.0"))
		s.Release(name, harness.DisableWait)
		s.Health(name, harness.DatabaseRule)
	}
	for name := range u.states {
		s.Observe(s.Database(name), running)
		s.ExpectOpen(name)
		u.states[name] = s.RecordRelease(name)
	}
	// The seal holds Ready's lastTransitionTime, which counts whole seconds. An upgrade that ended in the second of
	// the install would leave it as it was, and the old seal would stand for the moment between Flux's two patches.
	time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second)))
	return u
}

// upgrade returns when Flux calls all three Ready again. Their Databases still say Running, of the old generation.
func (u brokenUpgrades) upgrade() {
	s := u.s
	s.T.Helper()
	s.Publish(revisionChart("chart", "1.1.0"))
	s.Patch(s.ReleaseRef("values"), "spec: {values: {size: 2}}")
	s.ForceUpgrade("forced")
	for name := range u.states {
		s.ExpectRelease(name, harness.BeReady(), harness.HaveRevision(2))
	}
}

// expectJudged waits until the manager has had its say on the new revision.
func (u brokenUpgrades) expectJudged() {
	u.s.T.Helper()
	for name := range u.states {
		u.s.ExpectHealth(name, harness.BeNotReady(v1alpha1.ProgressingReason), HaveField("Status.Release.Version", 2))
	}
}

// failThenRecover checks every state since the upgrade began, and then that the same revision can be sealed at all.
func (u brokenUpgrades) failThenRecover() {
	s := u.s
	s.T.Helper()
	for name, recorded := range u.states {
		s.Observe(s.Database(name), diskFull)
		s.ExpectClosed(name, v1alpha1.HealthCheckFailedReason, "disk full")

		states := recorded()
		s.Expect(states[0]).To(harness.BeSealed(name))
		before := conditions.Get(states[0], meta.ReadyCondition)
		began := slices.IndexFunc(states, func(hr *helmv2.HelmRelease) bool {
			return hr.Generation != states[0].Generation || conditions.GetMessage(hr, meta.ReadyCondition) != before.Message
		})
		s.Expect(began).To(BeNumerically(">", 0))
		for _, state := range states[began:] {
			s.Expect(state).NotTo(harness.BeSealed(name))
		}

		s.Observe(s.Database(name), running)
		s.Expect(s.ExpectOpen(name).Status.Release.Version).To(Equal(2))
	}
}

func TestBrokenUpgradeIsNeverSealed(t *testing.T) {
	t.Parallel()
	u := prepareUpgrades(env.Scenario(t))
	u.upgrade()
	u.expectJudged()
	u.failThenRecover()
}

func TestBrokenUpgradeIsNeverSealedBehindADelayedWatch(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	proxy := s.Proxy(env.ConfigFor(harness.ManagerUser))
	s.OwnManager(harness.ManagerOptions{Config: proxy.Config})
	u := prepareUpgrades(s)

	// The manager's watch goes on showing the old Databases, which were healthy.
	proxy.DelayWatches("databases", time.Hour)
	u.upgrade()
	u.expectJudged()
	proxy.DelayWatches("databases", 0)
	u.failThenRecover()
}

func TestBrokenUpgradeIsNeverSealedWithTheManagerStopped(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	manager := s.OwnManager(harness.ManagerOptions{})
	u := prepareUpgrades(s)

	s.Must(manager.Kill())
	u.upgrade()
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Release("app", s.DependsOnSeal("chart"))
	s.ExpectHeld("app")
	s.Must(manager.Start())
	u.expectJudged()
	u.failThenRecover()
}
