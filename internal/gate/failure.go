// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package gate

import (
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// lastFailure keeps what was wrong with a revision when another takes its place,
// since a rollback removes the evidence. current is nil after an uninstall.
func lastFailure(previous *v1alpha1.HelmReleaseHealthStatus, current *v1alpha1.ReleaseRevision, settled bool) *v1alpha1.FailedRevision {
	if settled {
		return nil
	}
	healthy := apimeta.FindStatusCondition(previous.Conditions, v1alpha1.HealthyCondition)
	replaced := previous.Release != nil && (current == nil || current.Version != previous.Release.Version)
	if !replaced || healthy == nil || healthy.Status != metav1.ConditionFalse {
		return previous.LastFailure
	}
	return &v1alpha1.FailedRevision{Version: previous.Release.Version, ChartVersion: previous.Release.ChartVersion, Message: healthy.Message}
}
