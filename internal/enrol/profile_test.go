// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package enrol

import (
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

func parse(g *WithT, name, spec string) v1alpha1.HealthProfile {
	p := v1alpha1.HealthProfile{}
	p.Name = name
	g.Expect(yaml.UnmarshalStrict([]byte(spec), &p.Spec)).To(Succeed())
	return p
}

func TestMatchTakesTheFirstByName(t *testing.T) {
	g := NewWithT(t)
	profiles := []v1alpha1.HealthProfile{
		parse(g, "z-all", "{}"),
		parse(g, "c-infra", "namespaceSelector: {matchLabels: {tier: infra}}"),
		parse(g, "d-named", "names: [operator]"),
		parse(g, "a-broken", "selector: {matchExpressions: [{key: kind, operator: Has}]}"),
		parse(g, "b-both", "{namespaceSelector: {matchLabels: {tier: infra}}, selector: {matchLabels: {kind: db}}}"),
	}
	infra, db := map[string]string{"tier": "infra"}, map[string]string{"kind": "db"}
	g.Expect(matchProfile(profiles, infra, db, "db").Name).To(Equal("b-both"))
	g.Expect(matchProfile(profiles, infra, nil, "db").Name).To(Equal("c-infra"))
	g.Expect(matchProfile(profiles, db, infra, "db").Name).To(Equal("z-all"))
	g.Expect(matchProfile(profiles, db, infra, "operator").Name).To(Equal("d-named"))
	g.Expect(matchProfile(profiles[1:], nil, db, "db")).To(BeNil())
}

func TestValidateNamesTheField(t *testing.T) {
	g := NewWithT(t)
	const bad = "{matchExpressions: [{key: a, operator: In}]}"
	for spec, field := range map[string]string{
		"namespaceSelector: " + bad:                                        "spec.namespaceSelector: ",
		"selector: {matchLabels: {'a b': c}}":                              "spec.selector: ",
		"template: {exclude: [{kind: Job}, {labelSelector: " + bad + "}]}": "spec.template.exclude[1].labelSelector: ",
		"template: {warn: [{apiVersion: a/b/c}]}":                          "spec.template.warn[0].apiVersion: ",
	} {
		g.Expect(ValidateProfile(new(parse(g, "p", spec)))).To(MatchError(HavePrefix(field)))
	}
}

func TestSpecHasTheWholeTemplate(t *testing.T) {
	g := NewWithT(t)
	const fields = "gate: {policy: Latched, stableFor: 30s}, exclude: [{kind: Job}], warn: [{kind: Pod}], progressDeadline: 5s, interval: 7s"
	p := parse(g, "p", "template: {"+fields+"}")
	g.Expect(yaml.Marshal(specFor(&p, "db"))).To(MatchYAML("{helmReleaseRef: {name: db}, " + fields + "}"))
	g.Expect(yaml.Marshal(specFor(nil, "db"))).To(MatchYAML("helmReleaseRef: {name: db}"))
}
