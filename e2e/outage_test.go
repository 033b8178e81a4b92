// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"fmt"
	"testing"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func haveFaultMark(name string) OmegaMatcher {
	return HaveField("Annotations", HaveKey(v1alpha1.FaultAnnotationPrefix+name))
}

func outageCommit(tag, note int) harness.Files {
	return harness.Files{
		"infra/web.yaml": fmt.Sprintf(`{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, labels: {health.fluxaddons.io/enabled: "true"}},
  spec: {interval: 1h, chartRef: {kind: HelmChart, name: web}, install: {disableWait: true}, upgrade: {disableWait: true}, values: {tag: %d}}}`, tag),
		"apps/note.yaml": fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: note-%d}}", note),
	}
}

// The Kustomization's timeout is longer than the test, so nothing here waits it out.
func TestAnOutageAlertsAndItsFixGetsThrough(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.NeedRealFlux()
	s.NeedControllerManager()
	url, received := promptSink(s)
	s.Apply(fmt.Sprintf("{apiVersion: notification.toolkit.fluxcd.io/v1beta3, kind: Provider, metadata: {name: on-call}, spec: {type: generic, address: %q}}", url))
	s.Apply(guideBlock(s, "monitoring.md", "Flux Alerts"))
	s.Publish(chartOfDocuments("web", workloadDocument("Deployment", "web", "replicas: 2", "")))
	s.PublishSource("repo", outageCommit(1, 1))
	infra, web := kustomizationOf(s, "infra", guideSpec(s, "expressions.md", "A Kustomization waits for seals")), s.Object("apps/v1", "Deployment", "web")
	s.Patch(infra, "spec: {timeout: 59m}")
	kustomizationOf(s, "apps", "dependsOn: [{name: infra}]")
	s.RollOut(web)
	s.Eventually(s.Exists(s.Object("v1", "ConfigMap", "note-1"))).Should(BeTrue())

	s.SetPods("app=web", 2, harness.PodCrashLooping(1))
	began := time.Now()
	s.Eventually(received).Should(ContainElement(MatchRegexp("^error .*crash loop")))
	t.Logf("the alert took %s", time.Since(began))
	s.ExpectRelease("web", haveFaultMark("web"))

	s.PublishSource("repo", outageCommit(1, 2))
	s.Eventually(s.Get(infra)).Should(harness.BeNotReady(meta.HealthCheckFailedReason))
	s.Expect(s.Exists(s.Object("v1", "ConfigMap", "note-2"))()).To(BeFalse())

	s.PublishSource("repo", outageCommit(2, 2))
	began = time.Now()
	s.ExpectRelease("web", HaveField("Generation", int64(2)))
	t.Logf("the fix was applied after %s", time.Since(began))
	s.ExpectRelease("web", harness.HaveRevision(2))
	s.RollOut(web)
	s.ExpectRelease("web", harness.BeSealed("web"), Not(haveFaultMark("web")))
	s.Eventually(s.Exists(s.Object("v1", "ConfigMap", "note-2"))).Should(BeTrue())
	s.Eventually(func() string { all := received(); return all[len(all)-1] }).Should(HavePrefix("info"))
}

func TestABlipInACrashLoopOpensNothing(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.NeedControllerManager()
	s.Publish(chartOfDocuments("web", workloadDocument("Deployment", "web", "", "")))
	s.Release("web", harness.DisableWait)
	s.Health("web", "progressDeadline: 3s")
	s.SetPods("app=web", 1, harness.PodCrashLooping(1))
	s.ExpectClosed("web", "", "is in a crash loop")
	states := s.RecordHealth("web")
	for range 2 {
		s.SetPods("app=web", 1, harness.PodReadyAfterCrash(1))
		s.ExpectClosed("web", "", "has not yet stayed ready")
		s.SetPods("app=web", 1, harness.PodCrashLooping(1))
		s.ExpectClosed("web", v1alpha1.ProgressDeadlineExceededReason, "is in a crash loop")
	}
	s.ExpectRelease("web", haveFaultMark("web"))
	s.Expect(states()).NotTo(ContainElement(harness.BeReady()))
	s.SetPods("app=web", 1, harness.PodReadyAfterCrash(1))
	s.ExpectOpen("web")
}

func TestAFaultInAHeldReleaseIsTold(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	installHealthyDatabase(s, "base", harness.DisableWait)
	installHealthyDatabase(s, "db", harness.DisableWait, s.DependsOnSeal("base"))
	s.SetStatus(s.Database("base"), diskFull)
	s.ExpectClosed("base", v1alpha1.HealthCheckFailedReason)
	s.Reconcile(s.ReleaseRef("db"))
	s.ExpectClosed("db", v1alpha1.ReleaseNotReadyReason, "held by HelmRelease base")
	s.Expect(gateEvents(s, helmv2.HelmReleaseKind, "db")()).NotTo(ContainElement(HavePrefix("Warning")))
	s.SetStatus(s.Database("db"), diskFull)
	s.Eventually(gateEvents(s, helmv2.HelmReleaseKind, "db")).Should(ContainElement("Warning HealthCheckFailed"))
}

func TestAnUmbrellaCountsItsChildByItsGate(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Publish(harness.DatabaseChart("db", "1.0.0"))
	s.Publish(chartOfDocuments("umbrella", namedDocument(helmv2.GroupVersion.String(), "HelmRelease", "db")+
		"spec: {interval: 1h, chartRef: {kind: HelmChart, name: db}, install: {disableWait: true}}"))
	s.Health("db", harness.DatabaseRule)
	s.Release("umbrella", harness.DisableWait)
	s.Health("umbrella")
	s.SetStatus(s.Database("db"), diskFull)
	s.ExpectClosed("umbrella", v1alpha1.HealthCheckFailedReason, "its gate is closed", "disk full")
	s.SetStatus(s.Database("db"), running)
	s.ExpectOpen("umbrella")
}

func TestALibraryEntryBringsItsChildren(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	for _, kind := range []string{"SupersetCluster", "SupersetDB"} {
		crd := harness.CRD("superset.stackable.tech", kind)
		crd.Spec.Versions[0].Name = "v1alpha1"
		s.Must(s.Env.InstallCRDs(crd))
	}
	const apiVersion = "superset.stackable.tech/v1alpha1"
	s.Publish(chartOfDocuments("bi", namedDocument(apiVersion, "SupersetCluster", "bi")))
	s.Release("bi", harness.DisableWait)
	s.Health("bi")
	s.SetStatus(s.Object(apiVersion, "SupersetCluster", "bi"), "conditions: [{type: Available, status: 'True'}]")
	s.ExpectOpen("bi")
	database := s.Apply(namedDocument(apiVersion, "SupersetDB", "bi"))[0]
	s.SetStatus(database, "condition: Failed")
	s.ExpectClosed("bi", v1alpha1.HealthCheckFailedReason, "SupersetDB")
	s.SetStatus(database, "condition: Ready")
	s.ExpectOpen("bi")
}
