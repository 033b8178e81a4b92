// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package judge

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

func eventAt(second int64, object types.UID, kind, reason string) corev1.Event {
	return corev1.Event{
		InvolvedObject: corev1.ObjectReference{UID: object}, LastTimestamp: metav1.Unix(second, 0), Type: kind, Reason: reason, Message: "about " + reason,
	}
}

func TestLatestRun(t *testing.T) {
	created, completed := eventAt(1, "a", "Normal", "SuccessfulCreate"), eventAt(2, "a", "Normal", "Completed")
	for name, test := range map[string]struct {
		events []corev1.Event
		want   *JobRun
	}{
		"no Events":       {nil, nil},
		"no ending":       {[]corev1.Event{created}, &JobRun{UID: "a", LastEvent: time.Unix(1, 0), Status: health.InProgress}},
		"out of order":    {[]corev1.Event{completed, created}, &JobRun{UID: "a", LastEvent: time.Unix(2, 0), Status: health.Current}},
		"another Warning": {[]corev1.Event{eventAt(1, "a", "Warning", "FailedCreate"), completed}, &JobRun{UID: "a", LastEvent: time.Unix(2, 0), Status: health.Current}},
		"a later run in the same second": {
			[]corev1.Event{completed, eventAt(2, "b", "Normal", "SuccessfulCreate")}, &JobRun{UID: "b", LastEvent: time.Unix(2, 0), Status: health.InProgress},
		},
		"a failure outweighs a completion": {
			[]corev1.Event{eventAt(1, "a", "Warning", "DeadlineExceeded"), completed},
			&JobRun{UID: "a", LastEvent: time.Unix(2, 0), Status: health.Failed, Message: "about DeadlineExceeded"},
		},
	} {
		t.Run(name, func(t *testing.T) { NewWithT(t).Expect(LatestRun(test.events)).To(Equal(test.want)) })
	}
}

func TestLastReasonIsOfTheSameObject(t *testing.T) {
	events := []corev1.Event{eventAt(2, "a", "Normal", "Provisioning"), eventAt(1, "a", "Normal", "WaitForFirstConsumer"), eventAt(3, "b", "Normal", "Other")}
	g := NewWithT(t)
	g.Expect(LastReason(events, "a")).To(Equal("Provisioning"))
	g.Expect(LastReason(events, "c")).To(BeEmpty())
}
