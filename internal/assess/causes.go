// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/fluxaddons/helm-health-controller/internal/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

const (
	maxExplained = 20
	// podsRead is how many of a workload's Pods are read: the newest, which in
	// a rollout are the ones in doubt.
	podsRead = 8
)

// addCauses adds what their Pods show to the messages of unhealthy workloads.
// It never changes a status, so Pods that cannot be read cost only the detail.
func (p *pass) addCauses(ctx context.Context, judged []*target) {
	explained := 0
	for _, t := range judged {
		o := t.seen.Value
		if o == nil || o.pods == nil || t.verdict.Status == health.Current || t.hook != nil && t.hook.Phase == "" {
			continue
		}
		if explained++; explained > maxExplained {
			return
		}
		cause := p.worstCause(ctx, t)
		if cause.Text == "" {
			continue
		}
		if hook := absentHook(judged, cause); hook != nil {
			cause.Text += ", and the hook " + hook.String() + " does not exist"
		}
		t.verdict.Message = health.Clean(t.verdict.Message + "; " + cause.Text)
	}
}

func (p *pass) worstCause(ctx context.Context, t *target) (worst health.Cause) {
	scope := cluster.Scope{Resource: builtin("", "Pod", "pods"), Namespace: t.Namespace}
	pods, _ := p.follower.Select(ctx, scope, t.seen.Value.pods)
	pods = slices.SortedStableFunc(slices.Values(pods), func(a, b cluster.Member) int { return b.Created.Compare(a.Created.Time) })
	for _, pod := range pods[:min(len(pods), podsRead)] {
		cause := cluster.ReadOne(ctx, p.follower, scope, causeOf{}, pod.Name).Value
		if cause != nil && (worst.Text == "" || cause.Fault && !worst.Fault) {
			worst = *cause
		}
	}
	return worst
}

// absentHook finds the hook Job that a stuck init container may be looking for:
// the one that it names, else, if it crashes, the first.
func absentHook(judged []*target, cause health.Cause) (found *target) {
	if cause.InitCommands == "" {
		return nil
	}
	for _, t := range judged {
		if t.hook == nil || !inventory.IsJob(t.Ref) || t.seen.Value != nil || t.seen.Err != nil {
			continue
		}
		if strings.Contains(cause.InitCommands, t.Name) {
			return t
		}
		if found == nil && cause.Fault {
			found = t
		}
	}
	return found
}

type causeOf struct{}

func (causeOf) Digest(_ context.Context, pod *unstructured.Unstructured, _ *health.Cause, _ bool) health.Cause {
	return health.CauseOf(pod)
}
