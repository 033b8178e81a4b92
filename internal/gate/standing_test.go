// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package gate

import (
	"testing"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
)

func TestStandingHoldsTheVerdictAgainstTheRelease(t *testing.T) {
	type (
		health  = v1alpha1.HelmReleaseHealth
		release = helmv2.HelmRelease
	)
	for want, change := range map[string]func(*health, *release){
		"all is well":              func(*health, *release) {},
		"not judged this spec":     func(h *health, _ *release) { h.Generation++ },
		"is being deleted":         func(h *health, _ *release) { h.DeletionTimestamp = new(metav1.Now()) },
		"has not finished":         func(_ *health, r *release) { r.Generation++ },
		"not judged revision 1":    func(_ *health, r *release) { r.Status.History[0].Digest = "sha256:b" },
		"not judged revision 2":    func(_ *health, r *release) { r.Status.History[0].Version = 2 },
		"is on an older revision":  func(h *health, _ *release) { h.Status.Release = nil },
		"HelmRelease db is not":    func(_ *health, r *release) { r.Status.Conditions[0].Status = metav1.ConditionUnknown },
		"not sealed HelmRelease d": func(_ *health, r *release) { r.Status.Conditions[0].LastTransitionTime = metav1.Unix(1e9, 0) },
	} {
		ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Message: "all is well", LastTransitionTime: metav1.NewTime(time.Now())}
		h, r := &health{ObjectMeta: metav1.ObjectMeta{Name: "db"}}, &release{ObjectMeta: metav1.ObjectMeta{Name: "db"}}
		h.Status.Conditions, r.Status.Conditions = []metav1.Condition{ready}, []metav1.Condition{ready}
		h.Status.Release = &v1alpha1.ReleaseRevision{Version: 1, Digest: "sha256:a"}
		r.Status.History = helmv2.Snapshots{{Version: 1, Digest: "sha256:a", Status: "deployed"}}
		r.Annotations = map[string]string{v1alpha1.SealAnnotationPrefix + "db": helmrelease.SealValue(r)}
		change(h, r)

		g, standing := NewWithT(t), StandingOf(h, r)
		g.Expect(standing.Message).To(ContainSubstring(want))
		g.Expect(standing.Open).To(Equal(want == "all is well"), want)
		g.Expect(StandingOf(h, nil).Open).To(BeFalse())
	}
}
