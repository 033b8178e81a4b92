// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package gate

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

func TestLastFailure(t *testing.T) {
	second, third := &v1alpha1.ReleaseRevision{Version: 2, ChartVersion: "2.0.0"}, &v1alpha1.ReleaseRevision{Version: 3}
	earlier, latest := &v1alpha1.FailedRevision{Version: 1}, &v1alpha1.FailedRevision{Version: 2, ChartVersion: "2.0.0", Message: "disk full"}
	for name, tc := range map[string]struct {
		healthy metav1.ConditionStatus
		current *v1alpha1.ReleaseRevision
		settled bool
		want    *v1alpha1.FailedRevision
	}{
		"rolled back":            {metav1.ConditionFalse, third, false, latest},
		"uninstalled":            {metav1.ConditionFalse, nil, false, latest},
		"still the same":         {metav1.ConditionFalse, second, false, earlier},
		"replaced while healthy": {metav1.ConditionTrue, third, false, earlier},
		"ready again":            {metav1.ConditionFalse, third, true, nil},
	} {
		previous := &v1alpha1.HelmReleaseHealthStatus{
			Release: second, LastFailure: earlier, Conditions: []metav1.Condition{{Type: v1alpha1.HealthyCondition, Status: tc.healthy, Message: "disk full"}},
		}
		NewWithT(t).Expect(lastFailure(previous, tc.current, tc.settled)).To(Equal(tc.want), name)
	}
}
