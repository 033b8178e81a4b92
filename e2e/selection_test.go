// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"fmt"
	"testing"

	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestExcludeByEachField(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	other := s.Namespace + "-other"
	s.Apply(namedDocument("v1", "Namespace", other))
	s.Publish(chartOfDocuments("app", namedDocument("v1", "ConfigMap", "app"),
		namedDocument(harness.DatabaseAPIVersion, "Database", "db")+"  namespace: "+other+"\n  labels: {optional: 'yes'}"))
	s.Release("app", harness.DisableWait)
	db := harness.Object(harness.DatabaseAPIVersion, "Database", other, "db")
	s.SetStatus(db, diskFull)

	const byLabel = "labelSelector: {matchLabels: {optional: 'yes'}}"
	for _, selector := range [][2]string{
		{"apiVersion: example.com/v2", "apiVersion: example.org/v1"},
		{"kind: Database", "kind: Secret"},
		{"namespace: " + other, "namespace: default"},
		{"name: db", "name: db, kind: ConfigMap"},
		{byLabel, byLabel + ", name: app"},
	} {
		s.Health("app", harness.DatabaseRule, "exclude: [{"+selector[1]+"}]")
		s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, "disk full")
		s.Health("app", harness.DatabaseRule, "exclude: [{"+selector[0]+"}]")
		s.Expect(s.ExpectOpen("app")).To(judgeInAll(1), selector[0])
	}

	s.Patch(db, "metadata: {labels: {optional: null}}")
	s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, "disk full")
	s.Delete(db)
	s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, "is missing")
	s.Health("app", "exclude: [{name: db}]")
	s.ExpectOpen("app")
}

func TestRuleThatMatchesNothingIsVisible(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Release("app", harness.DisableWait)
	s.Health("app", `healthCheckExprs: [{apiVersion: example.com/v1, kind: Databaze, current: "false"}]`)
	s.ExpectHealth("app", judgeKindBy("Databaze", "spec", 0), judgeKindBy("ConfigMap", "exists", 1),
		harness.HaveCondition(meta.ReadyCondition, metav1.ConditionTrue, "", "the rule for example.com/v1 Databaze matches no object"))
}

// applyOwnRuleSet applies a HealthRuleSet named after the scenario.
func applyOwnRuleSet(s *harness.Scenario, suffix, exprs string) *unstructured.Unstructured {
	s.T.Helper()
	return s.Apply(namedDocument(v1alpha1.GroupVersion.String(), "HealthRuleSet", s.Namespace+suffix) + "spec: {healthCheckExprs: [" + exprs + "]}")[0]
}

func TestRuleSourcesInOrderOfPrecedence(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	apiVersion := s.Group() + "/v1"
	s.Must(env.InstallCRDs(harness.CRD(s.Group(), "Widget"), harness.CRD(s.Group(), "Gadget")))
	for name, kind := range map[string]string{"widget": "Widget", "gadget": "Gadget"} {
		s.Publish(chartOfDocuments(name, namedDocument(apiVersion, kind, name)))
		s.Release(name, harness.DisableWait)
		s.Health(name)
		s.SetStatus(s.Object(apiVersion, kind, name), running)
		s.Expect(s.ExpectOpen(name)).To(judgeKindBy(kind, "generic", 1))
	}
	rule := func(kind, current string) string {
		return fmt.Sprintf("{apiVersion: %s, kind: %s, current: %q}", apiVersion, kind, current)
	}
	expect := func(ready metav1.ConditionStatus, source string) {
		t.Helper()
		s.ExpectHealth("widget", harness.HaveCondition(meta.ReadyCondition, ready, ""), judgeKindBy("Widget", source, 1))
	}
	first, second := "ruleset/"+s.Namespace+"-a", "ruleset/"+s.Namespace+"-b"

	// No resync is due for ten minutes, so each change here is judged because it was made.
	set := applyOwnRuleSet(s, "-b", rule("Widget", "false"))
	expect(metav1.ConditionFalse, second)
	s.Eventually(s.Get(set)).Should(harness.BeReady())
	applyOwnRuleSet(s, "-b", rule("Widget", "true"))
	expect(metav1.ConditionTrue, second)

	applyOwnRuleSet(s, "-b", rule("Widget", "status.phase ==")+", "+rule("Gadget", "true"))
	s.Eventually(s.Get(set)).Should(harness.BeNotReady(v1alpha1.InvalidCELExpressionReason, "Widget", "1 of 2 rules compile"))
	s.ExpectClosed("widget", v1alpha1.InvalidCELExpressionReason, second)
	s.ExpectHealth("gadget", harness.BeReady(), judgeKindBy("Gadget", second, 1))

	// The earlier name wins, though its rule is only for the group.
	earlier := applyOwnRuleSet(s, "-a", "{apiVersion: "+apiVersion+`, current: "true"}`)
	expect(metav1.ConditionTrue, first)

	s.Release("widget", harness.DisableWait, "healthCheckExprs: ["+rule("Widget", "status.phase == 'Done'")+"]")
	expect(metav1.ConditionFalse, "helmrelease")
	s.Health("widget", "healthCheckExprs: ["+rule("Widget", "true")+"]")
	expect(metav1.ConditionTrue, "spec")
	s.Health("widget")
	expect(metav1.ConditionFalse, "helmrelease")
	s.SetStatus(s.Object(apiVersion, "Widget", "widget"), "phase: Done")
	expect(metav1.ConditionTrue, "helmrelease")

	s.Delete(earlier)
	s.Delete(set)
	s.ExpectHealth("gadget", harness.BeReady(), judgeKindBy("Gadget", "generic", 1))
}
