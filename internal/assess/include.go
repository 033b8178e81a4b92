// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

// addIncluded adds the objects of spec.include. The release's own objects have
// been read by now, so ownership can be traced to them.
func (p *pass) addIncluded(ctx context.Context) error {
	if len(p.Health.Spec.Include) == 0 {
		return nil
	}
	owners := newLineage(p)
	for i, s := range p.Health.Spec.Include {
		ref := p.includeRef(s)
		if s.Name != "" && !s.Owned {
			p.add(ctx, &target{Entry: inventory.Entry{Ref: ref}, origin: health.OriginInclude}).MayBeAbsent = false
			continue
		}
		members, err := p.members(ctx, s, ref, owners)
		if err != nil {
			ref.Name = placeholder(i)
			t := &target{Entry: inventory.Entry{Ref: ref}, origin: health.OriginInclude, selectedBy: []int{i}}
			t.seen.Err = err
			p.targets = append(p.targets, t)
		}
		for _, m := range members {
			ref.Name = m.Name
			t := p.add(ctx, &target{Entry: inventory.Entry{Ref: ref, MayBeAbsent: true}, origin: health.OriginInclude})
			t.selectedBy = append(t.selectedBy, i)
			if len(p.targets) > inventory.MaxObjects {
				return errTooManyObjects()
			}
		}
	}
	if len(p.targets) > inventory.MaxObjects {
		return errTooManyObjects()
	}
	return nil
}

func (p *pass) includeRef(s v1alpha1.IncludeSelector) health.Ref {
	return health.Ref{
		GroupVersionKind: schema.FromAPIVersionAndKind(s.APIVersion, s.Kind),
		Namespace:        cmp.Or(s.Namespace, p.namespace), Name: s.Name,
	}
}

// placeholder stands in for a name where a selector as a whole has a verdict.
func placeholder(index int) string { return fmt.Sprintf("include[%d]", index) }

func (p *pass) members(ctx context.Context, s v1alpha1.IncludeSelector, ref health.Ref, owners *lineage) ([]cluster.Member, error) {
	res, err := p.resolve(ctx, ref.GroupVersionKind)
	if err != nil {
		return nil, err
	}
	scope := cluster.Scope{Resource: res}
	if res.Namespaced {
		scope.Namespace = ref.Namespace
	}
	selector, err := labelSelector(s.LabelSelector)
	if err != nil {
		return nil, err
	}
	candidates, err := p.follower.Select(ctx, scope, selector)
	var members []cluster.Member
	for _, m := range candidates {
		if s.Name != "" && m.Name != s.Name {
			continue
		}
		owned, walkErr := true, error(nil)
		if s.Owned {
			owned, walkErr = owners.descends(ctx, m, 0)
		}
		if err = cmp.Or(err, walkErr); owned {
			members = append(members, m)
		}
	}
	return members, err
}

// shortfalls returns a stand-in for each selector that matches too few objects.
// It is InProgress, since an operator takes time to make them.
func (p *pass) shortfalls(judged []*target) (short []*target) {
	for i, s := range p.Health.Spec.Include {
		if s.Name != "" && !s.Owned {
			continue
		}
		found, failed := 0, false
		for _, t := range judged {
			if slices.Contains(t.selectedBy, i) {
				found++
				failed = failed || t.Name == placeholder(i)
			}
		}
		if want := max(s.MinCount, 1); found < want && !failed {
			t := &target{Entry: inventory.Entry{Ref: p.includeRef(s)}, origin: health.OriginInclude}
			if t.Name = placeholder(i); !p.resources[t.GroupVersionKind].Namespaced {
				t.Namespace = ""
			}
			t.verdict = health.Verdict{
				Status: health.InProgress, Rule: p.Rules.For(t.GroupKind(), true).Rule(),
				Message: fmt.Sprintf("found %d matching objects, and needs at least %d", found, want),
			}
			short = append(short, t)
		}
	}
	return short
}
