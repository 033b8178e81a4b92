// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package reporting

import (
	"fmt"
	"strings"
	"testing"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
	"github.com/fluxaddons/helm-health-controller/internal/judge"
)

// story feeds one Memory, and answers each step with its events as "kind reason".
type story struct {
	Memory
	hrh v1alpha1.HelmReleaseHealth
	hr  helmv2.HelmRelease
	now time.Time
	// heldBy goes into the next status.
	heldBy *v1alpha1.HeldBy
}

func newStory() *story {
	s := &story{now: time.Unix(1_800_000_000, 0)}
	s.hrh.Name, s.hr.Status.History = "db", helmv2.Snapshots{{Digest: "a", Status: "deployed"}}
	s.hrh.Status.Summary, s.hrh.Status.Conditions = &v1alpha1.Summary{}, conditions("open Succeeded", "")
	s.flux(metav1.ConditionTrue, "")
	return s
}

func (s *story) flux(status metav1.ConditionStatus, reason string) {
	s.hr.Status.Conditions = []metav1.Condition{{Type: "Ready", Status: status, Reason: reason, LastTransitionTime: metav1.NewTime(s.now)}}
}

// to takes a state as conditions reads it, with "!" in front for a fault.
func (s *story) to(state string, warnings ...v1alpha1.UnhealthyObject) string {
	before := s.hrh.Status
	state, atFault := strings.CutPrefix(state, "!")
	s.hrh.Status.Conditions, s.hrh.Status.Warnings, s.hrh.Status.Gate.FaultSince = conditions(state, ""), warnings, nil
	if s.hrh.Status.HeldBy = s.heldBy; atFault {
		s.hrh.Status.Gate.FaultSince = &metav1.MicroTime{}
	}
	var told []string
	for _, e := range s.events(Update{Before: &before, Gate: &s.hrh, Release: &s.hr, Report: &judge.Report{}, Now: s.now}) {
		told = append(told, e.kind+" "+e.reason)
	}
	s.now = s.now.Add(time.Second)
	return strings.Join(told, ", ")
}

func TestAnIncidentIsRaisedOnceAndResolvedOnlyByRecovery(t *testing.T) {
	g, s := NewWithT(t), newStory()
	g.Expect(s.to("closed Progressing")).To(Equal("Trace Progressing"))
	g.Expect(s.to("!closed Progressing")).To(Equal("Warning NotServing"))
	g.Expect(s.to("!closed HealthCheckFailed")).To(Equal("Warning HealthCheckFailed"))
	g.Expect(s.to("!closed Progressing")).To(Equal("Trace Progressing"))
	g.Expect(s.to("!closed HealthCheckFailed")).To(Equal("Trace HealthCheckFailed"))
	g.Expect(s.to("open Overridden Progressing")).To(Equal("Warning Overridden"))
	g.Expect(s.to("open Succeeded")).To(Equal("Normal Succeeded"))
	g.Expect(s.to("!closed HealthCheckFailed")).To(Equal("Warning HealthCheckFailed"))
}

func TestAnIncidentIsRaisedAgainAfterFluxActed(t *testing.T) {
	g, s := NewWithT(t), newStory()
	const failed, held = "!closed HealthCheckFailed", "!closed ReleaseNotReady HealthCheckFailed"
	g.Expect(s.to(failed)).To(Equal("Warning HealthCheckFailed"))
	s.hr.Annotations = map[string]string{v1alpha1.FaultAnnotationPrefix + "db": helmrelease.SealValue(&s.hr)}
	s.Memory = Memory{}
	g.Expect(s.to(failed)).To(BeEmpty(), "a restart is no news")
	s.flux(metav1.ConditionTrue, "")
	s.Memory = Memory{}
	g.Expect(s.to(failed)).To(Equal("Warning HealthCheckFailed"), "Flux corrected a drift while we were down")

	s.flux(metav1.ConditionFalse, helmv2.DependencyNotReadyReason)
	g.Expect(s.to(held)).To(Equal("Warning HealthCheckFailed"))
	for range 2 {
		g.Expect(s.to(held)).To(BeEmpty())
		g.Expect(s.Due.Sub(s.now)).To(BeNumerically("~", remindEvery, remindLag))
		s.now = s.Due
		g.Expect(s.to(held)).To(Equal("Warning HealthCheckFailed"))
	}
}

func TestANewLeaderRepeatsARecentAlertUnderTheSameToken(t *testing.T) {
	g, s := NewWithT(t), newStory()
	before := s.hrh.Status
	s.hrh.Status.Conditions, s.hrh.Status.Gate.FaultSince = conditions("closed HealthCheckFailed", ""), new(metav1.NewMicroTime(s.now))
	update := Update{Before: &before, Gate: &s.hrh, Release: &s.hr, Report: &judge.Report{}, Now: s.now}
	want := new(Memory).events(update)
	g.Expect(want).To(HaveLen(1))

	want[0].repeat, update.Before = true, &s.hrh.Status
	g.Expect(new(Memory).events(update)).To(Equal(want))
	update.Now = s.now.Add(repeatWithin + time.Second)
	g.Expect(new(Memory).events(update)).To(BeEmpty(), "the receiver would no longer drop it")
}

func TestOneGateDoesNotResolveTheIncidentOfAnother(t *testing.T) {
	g, s := NewWithT(t), newStory()
	s.hr.Annotations = map[string]string{v1alpha1.FaultAnnotationPrefix + "other": helmrelease.SealValue(&s.hr)}
	s.to("closed Progressing")
	g.Expect(s.to("open Succeeded")).To(Equal("Trace Succeeded"))
}

func TestEachWarningIsToldOnce(t *testing.T) {
	g, s := NewWithT(t), newStory()
	const open = "open Succeeded"
	entry := func(kind, status string) v1alpha1.UnhealthyObject {
		return v1alpha1.UnhealthyObject{Kind: kind, Name: "x", Status: status, Since: metav1.NewTime(s.now)}
	}
	cron, budget := entry("CronJob", "Failed"), entry("PodDisruptionBudget", "InProgress")
	g.Expect(s.to(open, cron, budget)).To(Equal("Warning HealthWarning"))
	s.Memory, s.now = Memory{}, s.now.Add(time.Second)
	g.Expect(s.to(open, entry("CronJob", "Failed"), budget)).To(Equal("Warning HealthWarning"), "a new leader repeats a recent one")
	s.now = s.Due
	g.Expect(s.to(open, cron, budget)).To(Equal("Warning HealthWarning"))
	g.Expect(s.to(open, budget)).To(BeEmpty())
	g.Expect(s.to(open, cron, budget)).To(Equal("Warning HealthWarning"))
}

func TestAnAlertWaitsForItsCause(t *testing.T) {
	update := func(before, after, message string, causeToCome bool) Update {
		status := v1alpha1.HelmReleaseHealthStatus{Conditions: conditions(after, message)}
		if after != "open Succeeded" {
			status.Unhealthy = []v1alpha1.UnhealthyObject{{}}
		}
		return Update{
			Before: &v1alpha1.HelmReleaseHealthStatus{Conditions: conditions(before, "")}, Gate: &v1alpha1.HelmReleaseHealth{Status: status}, Report: &judge.Report{Untraced: causeToCome},
		}
	}
	const open, failed = "open Succeeded", "closed HealthCheckFailed"
	for next, want := range map[string][]string{failed: {"Warning later"}, open: {"Warning at first", "Normal later"}} {
		var m Memory
		var told []string
		for _, u := range []Update{update(open, failed, "at first", true), update(failed, next, "later", false)} {
			for _, due := range m.toTell(u) {
				for _, e := range m.events(due) {
					told = append(told, e.kind+" "+e.message)
				}
			}
		}
		NewWithT(t).Expect(told).To(Equal(want))
	}
}

// Kubernetes' client drops an object's Events past 25 in a burst, and a cold start has more steps than that.
func TestAHeldReleaseIsToldOnlyOfACauseThatLasts(t *testing.T) {
	g, s := NewWithT(t), newStory()
	heldBy := func(cause string) string {
		s.heldBy = &v1alpha1.HeldBy{Name: "operator", Message: cause}
		return s.to("closed ReleaseNotReady")
	}
	g.Expect(heldBy("installing")).To(Equal("Trace Held"))
	for healthy := range 30 {
		g.Expect(heldBy(fmt.Sprint(healthy, " of 46 healthy"))).To(BeEmpty())
	}
	g.Expect(heldBy("crash loop")).To(BeEmpty())
	s.now = s.Due
	g.Expect(heldBy("crash loop")).To(Equal("Trace Held"))
	g.Expect(heldBy("crash loop")).To(BeEmpty())
	g.Expect(s.Due).To(BeZero())
}
