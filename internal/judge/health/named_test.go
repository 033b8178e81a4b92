// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

func TestNamedRules(t *testing.T) {
	g := NewWithT(t)
	named := func(name, current string) expr {
		return expr{APIVersion: "apps/v1", Kind: "Deployment", Name: name, Current: current}
	}
	spec := sourceOf(t, RuleSpec, named("leader", "status.readyReplicas >= 1"), named("broken", "("), named("absent", "true"))
	set := sourceOf(t, "ruleset/a", named("leader", "false"), named("shared", "true"))
	whole := sourceOf(t, RuleHelmRelease, named("", "false"), named("own", "true"))
	for _, tc := range []struct {
		rules      Rules
		name, want string
	}{
		{Rules{spec, set}, "leader", "spec Current"},
		{Rules{spec, set}, "shared", "ruleset/a Current"},
		{Rules{spec, set}, "broken", "spec Unknown"},
		{Rules{spec, set}, "other", "builtin InProgress"},
		{Rules{spec, whole, set}, "own", "helmrelease Current"},
		{Rules{spec, whole, set}, "shared", "helmrelease InProgress"},
	} {
		v := verdictOn(t, tc.rules, objectOf(t, "apps/v1", "Deployment", "metadata: {name: "+tc.name+"}, spec: {replicas: 3}, status: {readyReplicas: 1}"))
		g.Expect(v.Rule+" "+stateOf(v)).To(Equal(tc.want), tc.name)
	}

	deployments := schema.GroupKind{Group: "apps", Kind: "Deployment"}
	judge := Rules{spec, set}.For(deployments, true)
	g.Expect(judge == Rules{spec, sourceOf(t, RuleHelmRelease), set}.For(deployments, true)).To(BeTrue())
	g.Expect(judge == Rules{spec}.For(deployments, true)).To(BeFalse())

	has := func(_ schema.GroupKind, name string) bool { return name != "absent" }
	g.Expect(Rules{spec, whole}.Unmatched(has, []schema.GroupKind{deployments})).
		To(Equal([]v1alpha1.KindSummary{{APIVersion: "apps/v1", Kind: "Deployment", Name: "absent", Rule: RuleSpec}}))
	g.Expect(sourceOf(t, RuleSpec, named("a", "true"), named("a", "true")).Errors()).
		To(ConsistOf(MatchError(ContainSubstring("(apps/v1 Deployment named a): invalid entry: an earlier entry"))))

	settings := Rules{sourceOf(t, RuleSpec, expr{APIVersion: "v1", Kind: "ConfigMap", Name: "a", Current: "data.ok == 'yes'"})}
	g.Expect(settings.For(schema.GroupKind{Kind: "ConfigMap"}, false).MetadataOnly()).To(BeFalse())
}

func TestServingExpression(t *testing.T) {
	rules := Rules{sourceOf(t, RuleSpec, expr{APIVersion: "apps/v1", Kind: "Deployment",
		Failed: "has(status.error)", Current: "status.ready == 3", Serving: "status.ready >= 1"})}
	for object, want := range map[string]string{
		"status: {ready: 3}":           "Current",
		"status: {ready: 1}":           "InProgress serving",
		"status: {ready: 0}":           "InProgress",
		"status: {ready: 1, error: x}": "Failed",
		"status: {ready: some}":        "InProgress",
		"status: {readyReplicas: 1}":   "InProgress",
		"metadata: {generation: 2}, status: {observedGeneration: 1, ready: 3}": "InProgress serving",
	} {
		NewWithT(t).Expect(stateOf(verdictOn(t, rules, objectOf(t, "apps/v1", "Deployment", object)))).To(Equal(want), object)
	}
	broken := sourceOf(t, RuleSpec, expr{APIVersion: "apps/v1", Current: "true", Serving: "("})
	NewWithT(t).Expect(broken.Errors()).To(ConsistOf(MatchError(ContainSubstring("serving: "))))
}
