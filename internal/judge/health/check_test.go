// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestOnlyWarns(t *testing.T) {
	for _, tc := range []struct {
		kind  string
		check Check
		rule  string
		want  bool
	}{
		{"HorizontalPodAutoscaler.autoscaling", CheckUnset, RuleBuiltin, true},
		{"VerticalPodAutoscaler.autoscaling.k8s.io", CheckUnset, RuleBuiltin, true},
		{"ScaledObject.keda.sh", CheckUnset, RuleBuiltin, true},
		{"HTTPScaledObject.http.keda.sh", CheckUnset, RuleGeneric, true},
		{"ScaledObject.keda.sh", CheckRequire, RuleBuiltin, false},
		{"ScaledObject.keda.sh", CheckUnset, RuleSpec, false},
		{"ScaledObject.example.com", CheckUnset, RuleGeneric, false},
		{"Deployment.apps", CheckWarn, RuleSpec, true},
	} {
		NewWithT(t).Expect(tc.check.OnlyWarns(schema.ParseGroupKind(tc.kind), tc.rule)).To(Equal(tc.want), "%+v", tc)
	}
}
