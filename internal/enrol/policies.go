// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package enrol

//go:generate go run ./generate ../..

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"strings"
	"text/template"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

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
	rule := helmrelease.GeneralRule()
	page, err := template.New("").Delims("<<", ">>").Funcs(template.FuncMap{
		// literal is a CEL string with exactly these bytes, at the margin of a variable's expression.
		"literal":   func(text string) string { return `"""` + strings.ReplaceAll(text, "\n", "\n        ") + `"""` },
		"squeeze":   strings.NewReplacer(" ", "", "\n", "").Replace,
		"firstLine": func(text string) string { return strings.SplitN(text, "\n", 2)[0] },
		"digest": func() string {
			return fmt.Sprintf("%.4x", sha256.Sum256([]byte(helmrelease.GeneralReadyExpr()+rule.Current+rule.Failed)))
		},
		"pointer": strings.NewReplacer("~", "~0", "/", "~1").Replace,
	}).Parse(policies)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = page.Execute(&out, struct {
		EnrolPolicy, DependsOnPolicy, RulePolicy   string
		Enabled, Inherited, MirrorOf, True, Mirror string
		ReadyExpr, APIVersion, Current, Failed     string
		EarlierReadyExpr, EarlierCurrent           string
		Reacher, Reached, Seal, AppliedBy          string
		MaxName                                    int
	}{
		EnrolPolicy, DependsOnPolicy, RulePolicy,
		v1alpha1.EnabledLabel, v1alpha1.InheritedAnnotation, v1alpha1.MirrorOfLabel, v1alpha1.EnabledTrue, v1alpha1.EnabledMirror,
		helmrelease.GeneralReadyExpr(), rule.APIVersion, rule.Current, rule.Failed,
		helmrelease.EarlierReadyExpr, helmrelease.EarlierCurrent,
		reachManager, v1alpha1.ReachedAnnotation, v1alpha1.SealAnnotationPrefix, kustomizev1.GroupVersion.Group + "/name",
		v1alpha1.MaxGateName,
	})
	return out.String(), err
}
