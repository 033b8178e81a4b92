// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package gather

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/fluxaddons/helm-health-controller/internal/gather/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/judge"
)

// maxKinds is how many kinds of a namespace are listed in the search for what an object owns.
const maxKinds = 16

// namespace is what one pass knows of a namespace.
type namespace struct {
	name string
	// warnings holds those that still count, by the kind and name of their object.
	warnings map[[2]string][]judge.Warning
	// owned is by owner, for the kinds in indexed. Both are nil until they are needed.
	owned   map[types.UID][]branch
	indexed map[schema.GroupKind]bool
}

func (t *tracer) namespace(ctx context.Context, name string) *namespace {
	if ns := t.namespaces[name]; ns != nil {
		return ns
	}
	ns := &namespace{name: name, warnings: map[[2]string][]judge.Warning{}}
	t.namespaces[name] = ns
	warnings, until := t.follower.Warnings(ctx, name)
	t.again = judge.Earliest(t.again, until)
	for _, w := range warnings {
		if key := [2]string{w.About.Kind, w.About.Name}; w.Lasts(t.now) && !isFlux(w.About.Group) {
			ns.warnings[key] = append(ns.warnings[key], w)
		}
	}
	return ns
}

func (ns *namespace) warningsOf(b *branch) []judge.Warning {
	return judge.MergeWarnings(slices.DeleteFunc(slices.Clone(ns.warnings[[2]string{b.resource.Kind, b.Name}]), func(w judge.Warning) bool {
		return w.UID != "" && w.UID != b.UID
	}))
}

// quietKinds returns the kinds below an owner's kind that have its cause in their status, and make no Warning.
func quietKinds(owner schema.GroupKind) []schema.GroupVersionKind {
	if owner.String() != "Certificate.cert-manager.io" {
		return nil
	}
	return []schema.GroupVersionKind{
		{Group: "cert-manager.io", Version: "v1", Kind: "CertificateRequest"}, {Group: "acme.cert-manager.io", Version: "v1", Kind: "Challenge"},
	}
}

// owned finds out who owns what. No API lists an object's children, so it starts
// from the kinds in which a cause can end, Pods and whatever has a Warning, and
// goes on to the kinds that own those. It reads only metadata.
func (t *tracer) owned(ctx context.Context, ns *namespace, root schema.GroupKind) map[types.UID][]branch {
	if ns.owned == nil {
		// A node owns its static Pods, and is nobody's child.
		ns.owned, ns.indexed = map[types.UID][]branch{}, map[schema.GroupKind]bool{{Kind: "Node"}: true}
	}
	var warned []schema.GroupVersionKind
	for _, warnings := range ns.warnings {
		if about := warnings[0].About; about.Namespace == ns.name {
			warned = append(warned, about.GroupVersionKind)
		}
	}
	slices.SortFunc(warned, func(a, b schema.GroupVersionKind) int { return cmp.Compare(a.String(), b.String()) })

	met := ns.indexed
	for next := slices.Concat([]schema.GroupVersionKind{pods().GroupVersionKind}, quietKinds(root), warned); len(next) > 0 && len(met) <= maxKinds; {
		kind := next[0]
		if next = next[1:]; !met[kind.GroupKind()] && !isFlux(kind.Group) {
			met[kind.GroupKind()] = true
			// Owners go first, so that the limit never cuts the way to a Pod.
			next = append(t.index(ctx, ns, kind), next...)
		}
	}
	return ns.owned
}

// index notes the owners of a kind's objects, and returns their kinds.
func (t *tracer) index(ctx context.Context, ns *namespace, kind schema.GroupVersionKind) (owners []schema.GroupVersionKind) {
	resource, err := t.follower.Resolve(ctx, kind)
	if err != nil {
		return nil
	}
	scope := cluster.Scope{Resource: resource}
	if resource.Namespaced {
		scope.Namespace = ns.name
	}
	members, _ := t.follower.Select(ctx, scope, labels.Everything())
	for _, member := range members {
		for _, owner := range member.OwnerReferences {
			ns.owned[owner.UID] = append(ns.owned[owner.UID], branch{resource: resource, Member: member})
			if gvk := schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind); len(owners) < maxKinds && !slices.Contains(owners, gvk) {
				owners = append(owners, gvk)
			}
		}
	}
	return owners
}
