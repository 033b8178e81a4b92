// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package main

import (
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"
)

func TestSchemas(t *testing.T) {
	g := NewWithT(t)
	crds, err := filepath.Glob("../../config/crd/bases/*.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	folder := t.TempDir()
	g.Expect(run(append([]string{folder}, crds...))).To(Succeed())

	for _, c := range []struct{ kind, spec, fault string }{
		{"helmreleasehealth", "{helmReleaseRef: {name: db}, gate: {stableFor: 1m}, exclude: [{labelSelector: {matchLabels: {a: b}}}]}", ""},
		{"helmreleasehealth", "{}", "helmReleaseRef"},
		{"helmreleasehealth", "{helmReleaseRef: {name: db}, gate: {policy: Sticky}}", "/spec/gate/policy"},
		{"healthruleset", "{healthCheckExprs: [{apiVersion: v1, current: 'true'}]}", ""},
		{"healthruleset", "{healthCheckExprs: [{apiVersion: v1, current: 'true', faild: 'false'}]}", "faild"},
	} {
		schema, err := jsonschema.NewCompiler().Compile(filepath.Join(folder, "health.fluxaddons.io", c.kind+"_v1alpha1.json"))
		g.Expect(err).NotTo(HaveOccurred())
		var object any
		g.Expect(yaml.Unmarshal([]byte("{metadata: {name: db}, spec: "+c.spec+"}"), &object)).To(Succeed())
		if c.fault == "" {
			g.Expect(schema.Validate(object)).To(Succeed())
		} else {
			g.Expect(schema.Validate(object)).To(MatchError(ContainSubstring(c.fault)))
		}
	}
}
