// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package v1alpha1

// SealAnnotationPrefix, followed by the name of a HelmReleaseHealth, is the
// annotation that its HelmRelease carries while the gate is open.
const SealAnnotationPrefix = "ready.health.fluxaddons.io/"

// Condition types.
const (
	// ReadyCondition is the gate.
	ReadyCondition = "Ready"
	// HealthyCondition is the state of the release's objects, whatever the gate does.
	HealthyCondition = "Healthy"
)

// Condition reasons.
const (
	// SucceededReason: every object is healthy.
	SucceededReason = "Succeeded"
	// ProgressingReason: an object is InProgress or Terminating, or stableFor is running.
	ProgressingReason = "Progressing"
	// HealthCheckFailedReason: an object is Failed, NotFound or Unknown.
	HealthCheckFailedReason = "HealthCheckFailed"
	// ReleaseNotFoundReason: the HelmRelease does not exist.
	ReleaseNotFoundReason = "ReleaseNotFound"
	// ReleaseNotReadyReason: the HelmRelease is not settled, or its objects are not known.
	ReleaseNotReadyReason = "ReleaseNotReady"
	// AccessDeniedReason: the release's identity may not read something.
	AccessDeniedReason = "AccessDenied"
	// ClusterUnreachableReason: the release's cluster does not answer.
	ClusterUnreachableReason = "ClusterUnreachable"
	// InvalidCELExpressionReason: a rule does not compile.
	InvalidCELExpressionReason = "InvalidCELExpression"
	// InvalidSpecReason: the spec asks for something that cannot be done.
	InvalidSpecReason = "InvalidSpec"
	// LimitExceededReason: the release or a rule is past a documented limit.
	LimitExceededReason = "LimitExceeded"
	// SuspendedReason: judging is suspended, and no verdict was reached before.
	SuspendedReason = "Suspended"
)
