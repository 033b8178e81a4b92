// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package assess gathers the objects of a release and judges them. It is all
// that the controller and the CLI share: it reads, and never writes.
package assess

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

// Environment is what all assessors share.
type Environment struct {
	Pool    *cluster.Pool
	Records *inventory.Decoder
	// DefaultServiceAccount is impersonated for releases that name none.
	DefaultServiceAccount string
	// NoImpersonation reads as the pool's own identity, whatever the release names.
	NoImpersonation bool
	// Evaluated, if set, is told of each object that is judged.
	Evaluated func(rule string, took time.Duration)

	readers atomic.Int32
}

// Input is what to assess. Its objects are only read, and must not change later.
type Input struct {
	Release *helmv2.HelmRelease
	// Health supplies the selectors and the remembered Jobs. It may be a blank
	// that was never stored.
	Health *v1alpha1.HelmReleaseHealth
	Rules  health.Rules
	// SettledAt is when this settled state of the release was first seen. No
	// older read is used. NotBefore does the same for a resync.
	SettledAt, NotBefore time.Time
	// PolledSince is the oldest read to use of what no watch covers.
	PolledSince time.Time
}

// Report is the result of one pass.
type Report struct {
	// Revision is nil before the first install.
	Revision *v1alpha1.ReleaseRevision
	// Problem is set when the objects are not known. Sum is then empty.
	Problem *Problem
	Objects []health.Object
	Sum     health.Sum
	// Deadlock explains a Helm action that may be waiting on itself.
	Deadlock string
	// Notes qualify the verdict.
	Notes []string
	Jobs  []v1alpha1.JobOutcome
	// Storage is nil if the release's cluster could not be reached.
	Storage *Storage
	// Poll says that a change may go unnoticed without another pass.
	Poll bool
	// Expires is when a verdict changes by time alone, if it is not zero.
	Expires time.Time
}

// Problem is a fault of the whole release, with the condition reason for it.
type Problem struct{ Reason, Message string }

func (p *Problem) Error() string { return p.Message }

func problemf(reason, format string, args ...any) *Problem {
	return &Problem{reason, health.Clean(fmt.Sprintf(format, args...))}
}

// AsProblem gives any error a condition reason.
func AsProblem(err error) *Problem {
	var p *Problem
	switch {
	case errors.As(err, &p):
		return p
	case errors.Is(err, context.DeadlineExceeded):
		return problemf(v1alpha1.LimitExceededReason, "not judged within the time that one pass may take")
	}
	return problemf(cmp.Or(cluster.ReasonOf(err), v1alpha1.HealthCheckFailedReason), "%v", err)
}

// Assessor assesses one release again and again, reading and judging only what
// has changed. It is not safe for concurrent use.
type Assessor struct {
	env     *Environment
	changed func()

	identity cluster.Identity
	follower *cluster.Follower
	// local reads the kubeconfig of a remote release.
	local *cluster.Follower

	stored     storedRecord
	plan       plan
	exclusions *exclusions
	jobs       []v1alpha1.JobOutcome
	lastRuns   map[objectKey]jobRun
}

// New returns an assessor. changed is called, and must not block, when another
// pass may give another report.
func (e *Environment) New(changed func()) *Assessor {
	return &Assessor{env: e, changed: changed, lastRuns: map[objectKey]jobRun{}}
}

// Close stops all watches.
func (a *Assessor) Close() {
	closeFollower(&a.follower)
	closeFollower(&a.local)
}

func closeFollower(f **cluster.Follower) {
	if *f != nil {
		(*f).Close()
		*f = nil
	}
}

// Assess makes one pass. It blocks for as long as the cluster takes.
func (a *Assessor) Assess(ctx context.Context, in Input) *Report {
	if a.jobs == nil {
		a.jobs = in.Health.Status.Jobs
	}
	p := &pass{Assessor: a, Input: in, now: time.Now(), settled: inventory.Unsettled(in.Release) == ""}
	p.report = &Report{Revision: inventory.Revision(in.Release), Jobs: a.jobs}
	p.limits = cluster.Pass{NotBefore: in.NotBefore, PolledSince: in.PolledSince, Release: in.Release.Name}
	if in.SettledAt.After(in.NotBefore) {
		p.limits.NotBefore = in.SettledAt
	}
	err := p.connect(ctx)
	if err == nil {
		a.follower.Begin(p.limits)
		err = p.run(ctx)
		trouble := a.follower.End()
		p.report.Poll = p.report.Poll || trouble.Poll
		for _, resource := range trouble.Refused {
			p.notef("polling %s, which may not be watched", resource)
		}
	}
	if err != nil {
		p.report.Problem, p.report.Notes, p.report.Poll = AsProblem(err), nil, true
	}
	return p.report
}
