// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package helmrelease

import (
	"regexp"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

var sealLiteral = regexp.MustCompile(regexp.QuoteMeta(v1alpha1.SealAnnotationPrefix) + `([\w.-]+)['"]`)

// SealsNamedIn returns the gates whose seal an expression spells out.
func SealsNamedIn(expression string) (gates []string) {
	for _, match := range sealLiteral.FindAllStringSubmatch(expression, -1) {
		gates = append(gates, match[1])
	}
	return gates
}

// IsGeneralReadyExpr reports whether a text is GeneralReadyExpr, white space aside.
func IsGeneralReadyExpr(expression string) bool { return same(expression, GeneralReadyExpr()) }

// IsGeneralRule reports whether a rule is GeneralRule, white space and the API's version aside.
func IsGeneralRule(rule kustomize.CustomHealthCheck) bool {
	general := GeneralRule()
	return CoversReleases(rule) && rule.Kind == general.Kind &&
		same(rule.Current, general.Current) && same(rule.Failed, general.Failed) && same(rule.InProgress, general.InProgress)
}

// CoversReleases reports whether Flux would judge a HelmRelease by a rule. It
// ignores the version, and a rule without a kind covers its whole group.
func CoversReleases(rule kustomize.CustomHealthCheck) bool {
	general := GeneralRule()
	group := func(apiVersion string) string { return schema.FromAPIVersionAndKind(apiVersion, "").Group }
	return group(rule.APIVersion) == group(general.APIVersion) && (rule.Kind == general.Kind || rule.Kind == "")
}

func same(a, b string) bool {
	return strings.Join(strings.Fields(a), "") == strings.Join(strings.Fields(b), "")
}

// ReadsSeal reports whether an expression looks at any seal.
func ReadsSeal(expression string) bool {
	return strings.Contains(expression, v1alpha1.SealAnnotationPrefix)
}

// WaitsForSeal reports whether an entry of dependsOn may wait for the seal of the named gate.
func WaitsForSeal(dep meta.DependencyReference, gate string) bool {
	if IsGeneralReadyExpr(dep.ReadyExpr) {
		return gate == dep.Name
	}
	return ReadsSeal(dep.ReadyExpr)
}
