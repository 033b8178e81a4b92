// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/internal/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

// judge gives a target its verdict, and reports whether it counts.
func (p *pass) judge(ctx context.Context, t *target) bool {
	o, unserved := t.seen.Value, errors.Is(t.seen.Err, cluster.ErrKindNotServed)
	switch {
	case t.skipped || o != nil && o.excluded:
		return false
	case t.Err != nil:
		t.verdict = health.Verdict{Status: health.Unknown, Message: t.Err.Error()}
		return true
	case t.seen.Err != nil && !unserved:
		t.verdict = unreadable(t.seen.Err)
	case o != nil:
		t.verdict = p.refine(ctx, o)
		// Members of a set come and go, as Pods do in a rolling update.
		if t.MayBeAbsent && t.verdict.Status == health.Terminating {
			return false
		}
	case t.MayBeAbsent:
		return false
	case p.acting():
		t.verdict = health.Verdict{Status: health.InProgress, Message: "not created yet"}
	case unserved:
		t.verdict = health.Verdict{Status: health.NotFound, Message: "the cluster does not serve its kind"}
	default:
		t.verdict = health.Verdict{Status: health.NotFound}
	}
	if t.hook != nil && t.verdict.Reason == "" {
		t.verdict = p.judgeHook(t)
	}
	if t.verdict.Rule == "" {
		t.verdict.Rule = p.Rules.For(t.GroupKind(), true).Rule()
	}
	return true
}

func unreadable(err error) health.Verdict {
	problem := AsProblem(err)
	return health.Verdict{Status: health.Unknown, Reason: problem.Reason, Message: problem.Message}
}

// refine adds what an object cannot show by itself.
func (p *pass) refine(ctx context.Context, o *observation) health.Verdict {
	v := o.verdict
	var finished time.Time
	if p.settled {
		finished = inventory.Ready(p.Release).LastTransitionTime.Time
	}
	if until := o.freshness.StaleUntil(p.deployed, finished); until.After(p.now) && (v.Status == health.Current || v.Status == health.Failed) {
		p.expireAt(until)
		v.Status, v.Message = health.InProgress, "its spec changed and it records no generation, so its status may be out of date"
	}
	if s := o.scaling; s != nil && p.settled && s.Since.After(p.SettledAt) && s.Since.Add(health.ScalingFor).After(p.now) {
		p.expireAt(s.Since.Add(health.ScalingFor))
		v.Status, v.Message = health.Current, "scaling"
	}
	if o.awaitedClass != "" {
		return p.withClass(ctx, v, o.awaitedClass)
	}
	if o.webhooks != nil && v.Status == health.Current {
		return p.withWebhooks(ctx, v, o.webhooks)
	}
	return v
}

func (p *pass) withClass(ctx context.Context, v health.Verdict, name string) health.Verdict {
	classes := cluster.Scope{Resource: builtin("storage.k8s.io", "StorageClass", "storageclasses")}
	seen := cluster.ReadOne(ctx, p.follower, classes, waitsForConsumer{}, name)
	if seen.Err != nil {
		return unreadable(seen.Err)
	}
	if seen.Value == nil && p.acting() {
		// The chart may be about to create it.
		return v
	}
	return health.WithClass(v, name, seen.Value != nil, seen.Value != nil && *seen.Value)
}

// builtin names a v1 resource that every cluster serves.
func builtin(group, kind, plural string) cluster.Resource {
	return cluster.Resource{GroupVersionKind: schema.GroupVersionKind{Group: group, Version: "v1", Kind: kind}, Plural: plural}
}

type waitsForConsumer struct{}

func (waitsForConsumer) Digest(_ context.Context, class *unstructured.Unstructured, _ *bool, _ bool) bool {
	return health.WaitsForConsumer(class)
}
