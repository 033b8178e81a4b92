// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package gather

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/fluxaddons/helm-health-controller/internal/gather/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/judge"
	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

// This file finds objects that look healthy and do nothing. They only make warnings, so a failed read is no sign.

// lateAfter is how long a CronJob's run may take to start.
const lateAfter = 30 * time.Second

func (p *pass) readLateness(ctx context.Context, cron *judge.Object) judge.Lateness {
	overdue := func(due time.Time) bool {
		if due.IsZero() || time.Since(due) > lateAfter {
			return !due.IsZero()
		}
		p.out.Retrace = judge.Earliest(p.out.Retrace, due.Add(lateAfter))
		return false
	}
	schedule := cron.Seen.Points.Schedule
	if overdue(schedule.Next) {
		return judge.Missed
	}
	if schedule.Job != "" && overdue(schedule.Started) {
		jobs := cluster.Scope{Resource: cluster.Builtin("batch", "Job", "jobs"), Namespace: cron.Namespace}
		if waits := cluster.ReadOne(ctx, p.follower, jobs, hasNotStarted{}, schedule.Job).Value; waits != nil && *waits {
			return judge.NotStarted
		}
	}
	return judge.OnTime
}

type hasNotStarted struct{}

func (hasNotStarted) Digest(_ context.Context, job *unstructured.Unstructured, _ *bool) bool {
	return health.HasNotStarted(job)
}

// checkServices looks for Pods only if no workload of the release makes them. That workload's own verdict says the rest.
func (p *pass) checkServices(ctx context.Context) {
	isService := func(o *judge.Object) bool { return o.Group == "" && o.Kind == "Service" }
	var services, workloads []*judge.Object
	for _, o := range p.out.Objects {
		switch {
		case o.Seen == nil || o.Seen.PodLabels == "":
		case !isService(o):
			workloads = append(workloads, o)
		case o.Seen.Verdict().Rule == health.RuleBuiltin:
			services = append(services, o)
		}
	}
	for _, service := range services {
		selector := service.Seen.PodLabels
		if slices.ContainsFunc(workloads, func(w *judge.Object) bool {
			return w.Namespace == service.Namespace && selector.Selects(w.Seen.PodLabels)
		}) {
			continue
		}
		if parsed, err := labels.Parse(string(selector)); err == nil {
			members, err := p.follower.Select(ctx, cluster.Scope{Resource: pods(), Namespace: service.Namespace}, parsed)
			service.SelectsNothing = err == nil && len(members) == 0
		}
	}
}
