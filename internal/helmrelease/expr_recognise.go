// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package helmrelease

import (
	"regexp"
	"slices"
	"strings"
	"sync"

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

// IsGeneralReadyExpr reports whether a text is GeneralReadyExpr, today's or an earlier one, white space aside.
func IsGeneralReadyExpr(expression string) bool {
	// The waker asks this of every dependant, and nearly all have these very bytes.
	return expression == generalReadyExpr() || same(expression, generalReadyExpr()) || IsEarlierReadyExpr(expression)
}

var generalReadyExpr = sync.OnceValue(GeneralReadyExpr)

// IsEarlierReadyExpr reports whether a text is the general expression of an earlier release.
func IsEarlierReadyExpr(expression string) bool { return same(expression, EarlierReadyExpr) }

// IsGeneralRule reports whether a rule is GeneralRule, today's or an earlier one, white space and the API's version aside.
func IsGeneralRule(rule kustomize.CustomHealthCheck) bool {
	return isRuleWith(rule, GeneralRule().Current) || IsEarlierRule(rule)
}

// IsEarlierRule reports whether a rule is the general rule of an earlier release.
func IsEarlierRule(rule kustomize.CustomHealthCheck) bool { return isRuleWith(rule, EarlierCurrent) }

func isRuleWith(rule kustomize.CustomHealthCheck, current string) bool {
	general := GeneralRule()
	return CoversReleases(rule) && rule.Kind == general.Kind &&
		same(rule.Current, current) && same(rule.Failed, general.Failed) && same(rule.InProgress, general.InProgress)
}

// LacksExpr reports whether the admission policy would give an entry of a release's dependsOn today's general expression.
func LacksExpr(dep meta.DependencyReference) bool {
	return dep.ReadyExpr == "" || dep.ReadyExpr != generalReadyExpr() && IsEarlierReadyExpr(dep.ReadyExpr)
}

// LacksRule reports whether the admission policy would give a Kustomization today's general rule.
func LacksRule(rules []kustomize.CustomHealthCheck) bool {
	return !slices.ContainsFunc(rules, CoversReleases) || slices.ContainsFunc(rules, IsEarlierRule)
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
