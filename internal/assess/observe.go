// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

// observation is all that is kept of a judged object: its own verdict, and
// what is needed to refine that from other objects and from the clock.
type observation struct {
	verdict  health.Verdict
	uid      types.UID
	born     int64
	excluded bool

	awaitedClass string
	pods         labels.Selector
	webhooks     *health.Webhooks
	freshness    *health.Freshness
	scaling      *health.Scaling
	// created is set for a Job with a TTL.
	created *time.Time
}

// InDoubt keeps a rule that ran out of time on a busy machine from failing for good.
func (o *observation) InDoubt() bool { return o.verdict.Reason == v1alpha1.LimitExceededReason }

// observer digests the objects of one kind.
type observer struct {
	env        *Environment
	judge      health.Judge
	exclusions *exclusions
}

func (r observer) Digest(ctx context.Context, u *unstructured.Unstructured, previous *observation, unbroken bool) observation {
	o := observation{uid: u.GetUID(), born: max(0, u.GetCreationTimestamp().Unix())}
	ref := health.Ref{GroupVersionKind: u.GroupVersionKind(), Namespace: u.GetNamespace(), Name: u.GetName()}
	if r.exclusions != nil && r.exclusions.matchLabels(ref, u.GetLabels()) {
		o.excluded = true
		return o
	}
	if _, ttl, _ := unstructured.NestedFieldNoCopy(u.Object, "spec", "ttlSecondsAfterFinished"); ttl && inventory.IsJob(ref) {
		o.created = new(u.GetCreationTimestamp().Time)
		// Its removal is routine; what counts is how it ended.
		u.SetDeletionTimestamp(nil)
	}

	now := time.Now()
	o.verdict = r.judge.Judge(ctx, u)
	if r.env.Evaluated != nil {
		r.env.Evaluated(o.verdict.Rule, time.Since(now))
	}

	if previous == nil || previous.uid != o.uid {
		previous = &observation{}
	}
	if o.verdict.Rule != health.RuleExists {
		o.freshness = health.TrackFreshness(u, previous.freshness, now)
	}
	scaling := previous.scaling
	if !unbroken {
		// The change may be Helm's, and a new revision must prove itself.
		scaling = nil
	}
	o.scaling = health.TrackScaling(u, o.verdict, scaling, now)
	if o.verdict.Status != health.Current {
		o.pods = health.PodSelector(u)
	}
	if o.verdict.Rule == health.RuleBuiltin {
		o.awaitedClass, o.webhooks = health.AwaitedClass(u), health.WebhooksOf(u)
	}
	return o
}

// membership digests an object to what it belongs to.
type membership struct{}

func (membership) Digest(_ context.Context, u *unstructured.Unstructured, _ *cluster.Member, _ bool) cluster.Member {
	return cluster.Member{
		Namespace: u.GetNamespace(), Name: u.GetName(), UID: u.GetUID(),
		ResourceVersion: u.GetResourceVersion(), OwnerReferences: u.GetOwnerReferences(),
	}
}
