// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// Check is an object's annotation v1alpha1.CheckAnnotation.
type Check uint8

// The values of the annotation. A misspelt one counts as none.
const (
	CheckUnset Check = iota
	CheckWarn
	CheckIgnore
	CheckRequire
	CheckMisspelt
)

// CheckOf reads the annotation's value, which is empty if there is none.
func CheckOf(value string) Check {
	switch value {
	case "":
		return CheckUnset
	case v1alpha1.CheckWarn:
		return CheckWarn
	case v1alpha1.CheckIgnore:
		return CheckIgnore
	case v1alpha1.CheckRequire:
		return CheckRequire
	}
	return CheckMisspelt
}

// OnlyWarns reports whether an object's faults are warnings, apart from spec.warn.
// rule is where the rule that judged it came from.
func (c Check) OnlyWarns(gk schema.GroupKind, rule string) bool {
	if c == CheckWarn || c == CheckRequire {
		return c == CheckWarn
	}
	return isAdvisory(gk) && !IsUsersRule(rule)
}

// isAdvisory recognises schedules, disruption budgets and autoscalers. What depends
// on a release is served as well as before while one of these is unwell.
func isAdvisory(gk schema.GroupKind) bool {
	switch gk.String() {
	case "CronJob.batch", "CronWorkflow.argoproj.io", "AdvancedCronJob.apps.kruise.io",
		"PodDisruptionBudget.policy",
		"HorizontalPodAutoscaler.autoscaling", "VerticalPodAutoscaler.autoscaling.k8s.io",
		"ScaledObject.keda.sh", "ScaledJob.keda.sh", "HTTPScaledObject.http.keda.sh",
		"DatadogPodAutoscaler.datadoghq.com", "DatadogMetric.datadoghq.com",
		"ElasticsearchAutoscaler.autoscaling.k8s.elastic.co", "StorageAutoScaler.ocs.openshift.io", "Scaler.autoscaling.stackable.tech":
		return true
	}
	return false
}

// IsUsersRule reports whether a rule came from a spec, a HelmRelease or a rule set.
func IsUsersRule(rule string) bool {
	return rule != "" && rule != RuleBuiltin && rule != RuleGeneric && rule != RuleExists
}
