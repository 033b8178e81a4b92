// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package enrol

//go:generate go run ./generate ../..

import (
	_ "embed"
	"strings"
	"text/template"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
)

// The names of the policies, and of their bindings.
const (
	EnrolPolicy     = "helm-health-enrol"
	DependsOnPolicy = "helm-health-depends-on"
	RulePolicy      = "helm-health-kustomization-rule"
)

//go:embed policies.yaml.tmpl
var policies string

// Policies returns config/admission/policies.yaml.
func Policies() (string, error) {
	page, err := template.New("").Delims("<<", ">>").Funcs(template.FuncMap{
		// literal is a CEL string with exactly these bytes, at the margin of a variable's expression.
		"literal": func(text string) string { return `"""` + strings.ReplaceAll(text, "\n", "\n        ") + `"""` },
		"pointer": strings.NewReplacer("~", "~0", "/", "~1").Replace,
	}).Parse(policies)
	if err != nil {
		return "", err
	}
	rule := helmrelease.GeneralRule()
	var out strings.Builder
	err = page.Execute(&out, struct {
		EnrolPolicy, DependsOnPolicy, RulePolicy   string
		Enabled, Inherited, MirrorOf, True, Mirror string
		ReadyExpr, APIVersion, Current, Failed     string
		MaxName                                    int
	}{
		EnrolPolicy, DependsOnPolicy, RulePolicy,
		v1alpha1.EnabledLabel, v1alpha1.InheritedAnnotation, v1alpha1.MirrorOfLabel, v1alpha1.EnabledTrue, v1alpha1.EnabledMirror,
		helmrelease.GeneralReadyExpr(), rule.APIVersion, rule.Current, rule.Failed,
		v1alpha1.MaxGateName,
	})
	return out.String(), err
}
