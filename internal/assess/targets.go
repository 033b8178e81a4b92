// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"cmp"
	"context"
	"sync"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

// maxReaders bounds the goroutines that read kinds side by side, over all
// releases. Beyond it a pass reads by itself, and so never waits for another.
const maxReaders = 32

// target is an object to judge.
type target struct {
	inventory.Entry
	origin   health.Origin
	hook     *inventory.Hook
	resource cluster.Resource
	// skipped marks an object that is excluded, or is the gate itself.
	skipped bool
	// selectedBy holds the indexes of the include selectors that count it.
	selectedBy []int

	seen    cluster.Seen[observation]
	verdict health.Verdict
}

type objectKey struct {
	schema.GroupKind
	namespace, name string
}

func (t *target) key() objectKey { return objectKey{t.GroupKind(), t.Namespace, t.Name} }

type resolved struct {
	cluster.Resource
	err error
}

func (p *pass) resolve(ctx context.Context, gvk schema.GroupVersionKind) (cluster.Resource, error) {
	r, known := p.resources[gvk]
	if !known {
		r.Resource, r.err = p.follower.Resolve(ctx, gvk)
		p.resources[gvk] = r
	}
	return r.Resource, r.err
}

func (p *pass) addRendered(ctx context.Context) error {
	for _, e := range p.plan.entries {
		p.add(ctx, &target{Entry: e, origin: health.OriginManifest})
	}
	if p.record != nil {
		for i, hook := range p.record.Hooks {
			if hook.Phase != "" || !p.hooksDisabled(hook) {
				p.add(ctx, &target{Entry: hook.Entry, origin: health.OriginHook, hook: &p.record.Hooks[i]})
			}
		}
	}
	if len(p.targets) > inventory.MaxObjects {
		return errTooManyObjects()
	}
	return nil
}

// add gives a target the namespace that it really has, and returns the first
// target for that object.
func (p *pass) add(ctx context.Context, t *target) *target {
	if t.Err == nil {
		// An excluded kind need not be served, so it is not looked up.
		t.skipped = p.exclusions.match(t.Ref, false)
		if !t.skipped {
			t.resource, t.seen.Err = p.resolve(ctx, t.GroupVersionKind)
		}
		switch {
		case t.resource.Namespaced:
			t.Namespace = cmp.Or(t.Namespace, p.namespace)
		case t.resource.Plural != "":
			t.Namespace = ""
		}
		t.skipped = t.skipped || p.exclusions.match(t.Ref, true) || p.isGate(t.Ref)
	}
	if first := p.known[t.key()]; first != nil {
		return first
	}
	p.known[t.key()] = t
	p.targets = append(p.targets, t)
	return t
}

// isGate reports whether an object is the HelmReleaseHealth or its mirror,
// which could never become healthy before themselves.
func (p *pass) isGate(ref health.Ref) bool {
	if p.identity.Kubeconfig != "" || ref.Namespace != p.Health.Namespace {
		return false
	}
	return ref.Group == v1alpha1.Group && ref.Kind == v1alpha1.HelmReleaseHealthKind && ref.Name == p.Health.Name ||
		ref.Group == helmv2.GroupVersion.Group && ref.Kind == helmv2.HelmReleaseKind && ref.Name == p.Health.MirrorName()
}

// read observes targets, one batch for each kind and namespace. selector says
// which shared watch should cover them.
func (p *pass) read(ctx context.Context, targets []*target, selector string) {
	batches := map[cluster.Scope][]*target{}
	for _, t := range targets {
		if t.Err == nil && t.seen.Err == nil && !t.skipped {
			scope := cluster.Scope{Resource: t.resource, Namespace: t.Namespace, Selector: selector}
			batches[scope] = append(batches[scope], t)
		}
	}
	var reading sync.WaitGroup
	for scope, batch := range batches {
		if p.env.readers.Add(1) > maxReaders {
			p.env.readers.Add(-1)
			p.readBatch(ctx, scope, batch)
			continue
		}
		reading.Go(func() {
			defer p.env.readers.Add(-1)
			p.readBatch(ctx, scope, batch)
		})
	}
	reading.Wait()
}

func (p *pass) readBatch(ctx context.Context, scope cluster.Scope, batch []*target) {
	o := observer{env: p.env, judge: p.Rules.For(scope.GroupKind(), scope.HasStatus), exclusions: p.exclusions.byLabel()}
	scope.MetadataOnly = o.judge.MetadataOnly()
	names := make([]string, len(batch))
	for i, t := range batch {
		names[i] = t.Name
	}
	for i, seen := range cluster.Read(ctx, p.follower, scope, o, names) {
		t := batch[i]
		t.seen = seen
		for _, name := range t.OtherNames {
			if t.seen.Value != nil {
				break
			}
			if other := cluster.ReadOne(ctx, p.follower, scope, o, name); other.Value != nil {
				t.Name, t.seen = name, other
			}
		}
	}
}
