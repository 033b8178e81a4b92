// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package adopt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxaddons/helm-health-controller/internal/cli/manifest"
	"github.com/fluxaddons/helm-health-controller/internal/cli/repository"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
)

const (
	copyByHand = "add by hand what adopt gives a plain file, or turn on the admission policies"
	addWait    = "if it applies HelmReleases, give it wait: true and run adopt again"
)

// kustomizationGaps lists the dependencies whose Ready will still say nothing of health.
func (p *planner) kustomizationGaps(ks *repository.Object) {
	for _, dep := range ks.Spec("dependsOn").Items() {
		ref := ks.Ref(repository.Kustomization, dep)
		targets := p.repo.Nearest(ref)
		edge := fmt.Sprintf("Kustomization %s depends on %s", ks.GetName(), ref.Name)
		switch own := dep.Field(readyExprField); {
		case own.Text() != "" && !strings.Contains(own.Text(), "Ready"):
			p.gap(own, OwnExpression, "make the expression check Ready too", "%s with a readyExpr that replaces the Ready check", edge)
		case len(targets) == 0:
			p.gap(dep, Elsewhere, "run adopt on the files that define it", "%s, which is not in these files", edge)
		case slices.ContainsFunc(targets, func(o *repository.Object) bool { return o.Spec("kubeConfig").Value != nil }):
			p.gap(dep, Elsewhere, "if the controller runs there too, add the rule for HelmReleases by hand", "%s, which applies to another cluster", edge)
		case slices.ContainsFunc(targets, p.waitsForNoRelease):
			p.gap(dep, NoWait, addWait, "%s, which waits for no release", edge)
		default:
			if inner := p.innerNoWait(targets); inner != nil {
				p.gap(dep, NoWait, addWait, "%s, and so on %s, which waits for no release", edge, inner.GetName())
			}
		}
	}
}

// innerNoWait looks through the Kustomizations that others apply, for one that applies a release and does not wait for it.
func (p *planner) innerNoWait(outer []*repository.Object) *repository.Object {
	seen := map[*repository.Object]bool{}
	for queue := slices.Clone(outer); len(queue) > 0; queue = queue[1:] {
		for _, obj := range p.repo.AppliedBy(queue[0]) {
			if obj.GetKind() == repository.Release && p.waitsForNoRelease(queue[0]) {
				return queue[0]
			}
			if obj.GetKind() == repository.Kustomization && !obj.Patch && !seen[obj] {
				seen[obj] = true
				queue = append(queue, obj)
			}
		}
	}
	return nil
}

func (p *planner) waitsForNoRelease(ks *repository.Object) bool {
	return !p.repo.MayWaitFor(ks, repository.Release, repository.Gate, repository.Kustomization)
}

// templateGaps lists each template that may render an edge or a Kustomization, and has not been adopted by hand.
func (p *planner) templateGaps() {
	mayNeedUs := func(text string) bool {
		return !helmrelease.ReadsSeal(text) && (strings.Contains(text, "dependsOn") || strings.Contains(text, "kustomize.toolkit.fluxcd.io/v"))
	}
	for _, file := range p.repo.Unparsed {
		if text := string(file.Data); mayNeedUs(text) {
			before := text[:max(0, strings.Index(text, "dependsOn"))]
			at := manifest.Document{File: file.Fault.File, Line: 1 + strings.Count(before, "\n")}
			p.gap(at, Template, copyByHand, "a template is not edited")
		}
	}
	for _, set := range p.repo.ResourceSets {
		for _, field := range []string{"resources", "resourcesTemplate"} {
			if templates := set.Source.Field("spec").Field(field); mayNeedUs(fmt.Sprint(templates.Value)) {
				p.gap(templates, Template, copyByHand, "the templates of ResourceSet %s are not edited", set.GetName())
			}
		}
	}
}

// patchGaps lists the patches that add a plain edge, or that would take the rule out again.
// It needs no build, so it also finds those for objects in other repositories.
func (p *planner) patchGaps() {
	isPlain := func(dep manifest.Document) bool {
		return dep.Field("name").Value != nil && !helmrelease.ReadsSeal(dep.Field(readyExprField).Text())
	}
	for _, patch := range p.repo.Patches {
		switch {
		case patch.Whole:
		case patch.Kind == repository.Release && strings.HasPrefix(patch.Path, "dependsOn"):
			for _, dep := range append(patch.Value.Items(), patch.Value) {
				if isPlain(dep) {
					n := need{readyExprField, dep.Field("name").Text()}
					p.listed[n] = append(p.listed[n], listing{patch: patch})
					p.gap(patch.At, Patch, copyByHand, "a patch adds a dependency on %s, and is not edited", dep.Field("name").Text())
				}
			}
		case patch.Kind == repository.Kustomization && patch.Path == rulesField && !helmrelease.ReadsSeal(releaseRule(patch.Value).Field(currentField).Text()):
			n := need{field: rulesField}
			p.listed[n] = append(p.listed[n], listing{patch: patch})
			p.gap(patch.At, Patch, copyByHand, "a patch replaces healthCheckExprs, and with them the rule for HelmReleases")
		}
	}
}
