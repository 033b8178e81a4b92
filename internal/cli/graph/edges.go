// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package graph

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

func (b *builder) addDependencies(ctx context.Context, from ID, dependsOn []meta.DependencyReference) {
	for _, dep := range dependsOn {
		e := Edge{From: from, To: ID{from.Kind, cmp.Or(dep.Namespace, from.Namespace), dep.Name}, Via: ViaReady, Blocked: true, IgnoresHealth: true}
		target := b.objects[e.To]
		switch {
		case from.Kind == KindRelease && helmrelease.IsGeneralReadyExpr(dep.ReadyExpr) && target != nil && !helmrelease.Gated(target):
			// It asks no more than Flux does by itself.
		case from.Kind == KindRelease && helmrelease.ReadsSeal(dep.ReadyExpr):
			e.Via, e.IgnoresHealth = ViaSeal, false
		case dep.ReadyExpr != "":
			e.Via = ViaExpression
		}
		if ks, ok := target.(*kustomizev1.Kustomization); ok {
			e.IgnoresHealth = !ks.Spec.Wait && len(ks.Spec.HealthChecks) == 0
		}
		switch {
		case target == nil:
		case dep.ReadyExpr == "":
			ready, _ := Readiness(target)
			e.Blocked = !ready
		default:
			e.Blocked, e.Fault = b.evaluate(ctx, e, dep.ReadyExpr)
		}
		b.link(e)
	}
}

// evaluate runs a readyExpr as Flux does.
func (b *builder) evaluate(ctx context.Context, e Edge, source string) (blocked bool, fault string) {
	compiled, err := b.compiler.Compile(source)
	var passes bool
	if err == nil {
		passes, err = compiled.Bool(ctx, map[string]any{"self": fields(b.objects[e.From]), "dep": fields(b.objects[e.To])})
	}
	if passes {
		return false, ""
	}
	for _, name := range helmrelease.SealsNamedIn(source) {
		if !b.Partial && b.folded[ID{KindGate, e.To.Namespace, name}] != e.To {
			return true, health.Clean(fmt.Sprintf("the readyExpr of %s needs the seal of %q, but no HelmReleaseHealth of that name judges %s",
				e.From.Name, name, e.To.Name))
		}
	}
	if helmrelease.IsGeneralReadyExpr(source) {
		return true, b.unsealed(e.To)
	}
	if err != nil {
		return true, health.Clean(fmt.Sprintf("the readyExpr of %s fails: %v", e.From.Name, err))
	}
	return true, fmt.Sprintf("the readyExpr of %s is false", e.From.Name)
}

// unsealed explains why the general texts stop at a release that Flux calls Ready.
func (b *builder) unsealed(id ID) string {
	if !b.Partial && b.folded[ID{KindGate, id.Namespace, id.Name}] != id {
		return "it is gated, but no HelmReleaseHealth of its name judges it; see 'flux-health check'"
	}
	return "it is gated, and has no valid seal"
}

func fields(o FluxObject) map[string]any {
	// An object that was decoded from JSON always converts.
	u, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(o)
	return u
}

// addHealthChecks links a Kustomization to the releases, gates and Kustomizations that it waits for.
func (b *builder) addHealthChecks(ctx context.Context, ks *kustomizev1.Kustomization) {
	rules := health.FromFlux(ks.Spec.HealthCheckExprs)
	at := slices.IndexFunc(ks.Spec.HealthCheckExprs, helmrelease.CoversReleases)
	from := idOf(KindKustomization, ks)
	for _, checked := range helmrelease.CheckedBy(ks) {
		to := ID{checked.Kind, checked.Namespace, checked.Name}
		nested := to.Kind == KindKustomization && to != from && checked.Group == kustomizev1.GroupVersion.Group
		if to.Kind != KindRelease && to.Kind != KindGate && !nested {
			continue
		}
		e := Edge{From: from, To: to, Via: ViaHealthCheck, Blocked: true, IgnoresHealth: to.Kind == KindRelease}
		switch target := b.objects[to]; {
		case target == nil:
		case at < 0 || to.Kind != KindRelease:
			ready, _ := Readiness(target)
			e.Blocked = !ready
		default:
			general := helmrelease.IsGeneralRule(ks.Spec.HealthCheckExprs[at])
			if general && helmrelease.Gated(target) || !general && asksForSeal(rules[at].Current, target) {
				e.Via, e.IgnoresHealth = ViaSeal, false
			}
			if rule, err := b.compiler.CompileRule(rules[at]); err == nil {
				result, _ := rule.Evaluate(ctx, fields(target))
				e.Blocked = result.Status != health.Current
			}
			if e.Blocked && general {
				e.Fault = b.unsealed(to)
			} else if e.Blocked {
				e.Fault = "it does not pass the healthCheckExprs of Kustomization " + ks.Name
			}
		}
		b.link(e)
	}
}

// asksForSeal guesses at a user's own rule. One that reads the label is taken to ask only those that carry it.
func asksForSeal(current string, release FluxObject) bool {
	_, labelled := release.GetLabels()[v1alpha1.EnabledLabel]
	return helmrelease.ReadsSeal(current) && (labelled || !strings.Contains(current, v1alpha1.EnabledLabel))
}
