// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"os/exec"
	"testing"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

const mirrorOn = "gate: {mirror: {enabled: true}}"

func TestMirrorHoldsPlainDependsOnAndShowsInFluxGet(t *testing.T) {
	t.Parallel()
	flux := harness.NeedTool(t, "flux")
	s := env.Scenario(t)
	fluxGet := func() string {
		cmd := exec.CommandContext(t.Context(), flux, "get", "helmreleases", "--kubeconfig", env.Kubeconfig, "--namespace", s.Namespace)
		cmd.Env = []string{"HOME=" + t.TempDir()}
		output, err := cmd.CombinedOutput()
		s.Expect(err).NotTo(HaveOccurred(), "%s", output)
		return string(output)
	}
	installDatabase(s, "db", harness.DisableWait)
	s.Health("db", harness.DatabaseRule, mirrorOn)
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Release("app", guideSpec(s, "other-ways.md", "The mirror"))
	s.SetStatus(s.Database("db"), diskFull)
	s.ExpectRelease("db-health", harness.BeNotReady(v1alpha1.HealthCheckFailedReason))
	s.ExpectHeld("app")
	// The columns are the name, the revision, suspended, ready and the message.
	s.Expect(fluxGet()).To(And(
		MatchRegexp(`(?m)^db\s+1.0.0\s+False\s+True\s`),
		MatchRegexp(`(?m)^db-health\s+1.0.0\s+True\s+False\s+Database/%s/db failed: disk full`, s.Namespace)))

	s.SetStatus(s.Database("db"), running)
	s.ExpectInstalled("app")
	s.Expect(fluxGet()).To(MatchRegexp(`(?m)^db-health\s+1.0.0\s+True\s+True\s+1 of 1 objects are healthy`))
}

func TestMirrorResumedOrDeletedLeavesTheRelease(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	installHealthyDatabase(s, "db", harness.DisableWait)
	s.Health("db", harness.DatabaseRule, mirrorOn)
	restored := And(harness.BeReady(), HaveField("Spec.Suspend", true), HaveField("Status.Conditions", HaveLen(1)),
		HaveField("Finalizers", ContainElement(helmv2.HelmReleaseFinalizer)))
	first := s.ExpectRelease("db-health", restored)
	s.Expect(first.OwnerReferences).To(ConsistOf(And(HaveField("Name", "db"), HaveField("BlockOwnerDeletion", HaveValue(BeFalse())))))
	mirrorStates, releaseStates := s.RecordRelease("db-health"), s.RecordRelease("db")
	database, err := s.Get(s.Database("db"))()
	s.Must(err)

	s.Patch(s.ReleaseRef("db-health"), "spec: {suspend: false}")
	s.ExpectRelease("db-health", restored, HaveField("Status.ObservedGeneration", first.Generation+2))
	s.Must(s.Client.Delete(t.Context(), s.ReleaseRef("db-health")))
	s.ExpectRelease("db-health", restored, HaveField("UID", Not(Equal(first.UID))))
	s.Expect(mirrorStates()).To(HaveEach(And(HaveField("Status.History", BeEmpty()), HaveField("Status.StorageNamespace", ""))))

	s.Health("db", harness.DatabaseRule, "gate: {mirror: {enabled: true, name: renamed}}")
	s.ExpectRelease("renamed", restored)
	s.Eventually(s.Exists(s.ReleaseRef("db-health"))).Should(BeFalse())
	s.Health("db", harness.DatabaseRule)
	s.Eventually(s.Exists(s.ReleaseRef("renamed"))).Should(BeFalse())

	s.Expect(releaseStates()).To(HaveEach(And(harness.HaveRevision(1), harness.BeSealed("db"))))
	s.Expect(s.Get(s.Database("db"))()).To(Equal(database))
}

// With no manager to suspend it again, Flux reconciles the mirror and then finalizes it as a live release.
func TestMirrorResumedAndDeletedWhileTheManagerIsDown(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	manager := s.OwnManager(harness.ManagerOptions{})
	installHealthyDatabase(s, "db", harness.DisableWait)
	s.Health("db", harness.DatabaseRule, mirrorOn)
	s.ExpectRelease("db-health", harness.BeReady(), HaveField("Labels", HaveKeyWithValue(harness.ShardLabel, s.Namespace)))
	s.Must(manager.Stop())

	s.Patch(s.ReleaseRef("db-health"), "spec: {suspend: false}")
	s.ExpectRelease("db-health", harness.BeNotReady(""))
	s.Delete(s.ReleaseRef("db-health"))
	s.Expect(s.Exists(s.Database("db"))()).To(BeTrue())
	s.Expect(s.Exists(s.Object("v1", "Secret", "sh.helm.release.v1.db.v1"))()).To(BeTrue())
	s.Expect(s.GetRelease("db")()).To(And(harness.HaveRevision(1), harness.BeSealed("db")))
}

func TestMirrorNeverAdoptsARelease(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Publish(harness.AppChart("db-health", "1.0.0"))
	s.Release("db-health")
	installHealthyDatabase(s, "db", harness.DisableWait)
	s.ExpectRelease("db-health", harness.BeReady(), harness.HaveRevision(1), HaveField("Status.Conditions", HaveLen(2)))
	states := s.RecordRelease("db-health")

	s.Health("db", harness.DatabaseRule, mirrorOn)
	s.ExpectClosed("db", v1alpha1.InvalidSpecReason, "db-health already exists")
	s.Health("db", harness.DatabaseRule, "gate: {mirror: {enabled: true, name: db}}")
	s.ExpectClosed("db", v1alpha1.InvalidSpecReason, "the release itself")
	s.Expect(s.GetRelease("db")()).To(And(harness.BeReady(), HaveField("Spec.Suspend", false)))
	s.Health("db", harness.DatabaseRule, mirrorOn)
	s.ExpectClosed("db", v1alpha1.InvalidSpecReason, "db-health already exists")
	s.Expect(states()).To(HaveEach(And(harness.BeReady(), HaveField("Spec.Suspend", false),
		HaveField("OwnerReferences", BeEmpty()), HaveField("Labels", BeEmpty()), HaveField("DeletionTimestamp", BeNil()))))

	s.Must(s.Client.Delete(t.Context(), s.ReleaseRef("db-health")))
	s.ExpectOpen("db")
	s.ExpectRelease("db-health", harness.BeReady(), HaveField("Labels", HaveKeyWithValue(v1alpha1.MirrorOfLabel, "db")))
}

// kstatusOf is what a Kustomization's healthChecks apply to a HelmRelease.
func kstatusOf(hr *helmv2.HelmRelease) (status.Status, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(hr)
	if err != nil {
		return "", err
	}
	result, err := status.Compute(&unstructured.Unstructured{Object: fields})
	if err != nil {
		return "", err
	}
	return result.Status, nil
}

func TestMirrorPassesNoHealthCheckBeforeASlowFirstVerdict(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	proxy, remote := proxyAsRemote(s)
	s.Publish(harness.DatabaseChart("db", "1.0.0"))
	s.Release("db", harness.DisableWait, remote)
	s.ExpectInstalled("db")
	s.SetStatus(s.Database("db"), diskFull)
	passKstatus := WithTransform(kstatusOf, Equal(status.CurrentStatus))

	proxy.DelayRequests(time.Second)
	states := s.RecordRelease("db-health")
	s.Health("db", harness.DatabaseRule, mirrorOn)
	s.ExpectRelease("db-health", harness.BeNotReady(v1alpha1.HealthCheckFailedReason))
	s.Expect(states()).NotTo(ContainElement(passKstatus))

	proxy.DelayRequests(0)
	s.SetStatus(s.Database("db"), running)
	s.ExpectRelease("db-health", passKstatus)
}
