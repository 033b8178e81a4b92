// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"cmp"
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/fluxaddons/helm-health-controller/internal/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

// maxGenerations bounds a walk up the owners, which may form a cycle.
const maxGenerations = 10

// lineage traces ownerReferences up to the objects of the release.
type lineage struct {
	pass *pass
	// ours holds the answer for each owner met so far.
	ours map[types.UID]bool
	// unread holds the release's objects whose UID is not known.
	unread map[objectKey]bool
}

func newLineage(p *pass) *lineage {
	l := &lineage{pass: p, ours: map[types.UID]bool{}, unread: map[objectKey]bool{}}
	for _, t := range p.targets {
		switch {
		case t.hook != nil && inventory.IsJob(t.Ref):
			// A migration's finished Pod must not count for those that an operator owes.
		case t.seen.Value != nil:
			l.ours[t.seen.Value.uid] = true
		case t.skipped:
			l.unread[t.key()] = true
		}
	}
	return l
}

// descends gives an error only if an owner that could not be read might have
// changed the answer.
func (l *lineage) descends(ctx context.Context, m cluster.Member, depth int) (bool, error) {
	var firstErr error
	for _, owner := range m.OwnerReferences {
		ours, known := l.ours[owner.UID]
		if !known && depth < maxGenerations {
			l.ours[owner.UID] = false
			var err error
			ours, err = l.trace(ctx, m.Namespace, owner, depth)
			if l.ours[owner.UID] = ours; err != nil {
				delete(l.ours, owner.UID)
				firstErr = cmp.Or(firstErr, err)
			}
		}
		if ours {
			return true, nil
		}
	}
	return false, firstErr
}

func (l *lineage) trace(ctx context.Context, namespace string, owner metav1.OwnerReference, depth int) (bool, error) {
	res, err := l.pass.resolve(ctx, schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind))
	if errors.Is(err, cluster.ErrKindNotServed) || err == nil && res.Namespaced && namespace == "" {
		return false, nil
	} else if err != nil {
		return false, err
	}
	scope := cluster.Scope{Resource: res, MetadataOnly: true}
	if res.Namespaced {
		scope.Namespace = namespace
	}
	if l.unread[objectKey{res.GroupKind(), scope.Namespace, owner.Name}] ||
		scope.Namespace == l.pass.namespace && l.unread[objectKey{res.GroupKind(), "", owner.Name}] {
		return true, nil
	}
	seen := cluster.ReadOne(ctx, l.pass.follower, scope, membership{}, owner.Name)
	if seen.Value == nil || seen.Value.UID != owner.UID {
		return false, seen.Err
	}
	return l.descends(ctx, *seen.Value, depth+1)
}
