// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package gather reads a release and its objects into a snapshot. It decides nothing, and never writes.
package gather

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/gather/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
	"github.com/fluxaddons/helm-health-controller/internal/judge"
	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

// Environment is what all gatherers share.
type Environment struct {
	Pool    *cluster.Pool
	Records *helmrelease.Decoder
	// DefaultServiceAccount is impersonated for releases that name none.
	DefaultServiceAccount string
	// NoImpersonation reads as the pool's own identity, whatever the release names.
	NoImpersonation bool
	// Evaluated, if set, is told of each object that is judged.
	Evaluated func(rule string, took time.Duration)

	readers atomic.Int32
}

// Input is what to gather. Its objects are only read, and must not change later.
type Input struct {
	Release *helmv2.HelmRelease
	// Health supplies the selectors. It may be a blank that was never stored.
	Health *v1alpha1.HelmReleaseHealth
	Rules  health.Rules
	// StorageOnly leaves out the objects, for a gate that is not being judged.
	StorageOnly bool
}

// Options say how to make one pass.
type Options struct {
	// Refresh reads everything live. Poll reads what no watch covers, and what could not be read before.
	Refresh, Poll bool
	// SkipCauses leaves out what lies below the unhealthy objects.
	SkipCauses bool
	// Jobs says which of the Jobs that are gone need no further evidence.
	Jobs judge.Ledger
}

// Gatherer gathers one release again and again, reading only what has changed.
// It is not safe for concurrent use.
type Gatherer struct {
	env     *Environment
	changed func()

	identity cluster.Identity
	follower *cluster.Follower
	// local reads the kubeconfig of a remote release.
	local *cluster.Follower

	storage   judge.Storage
	record    storedRecord
	rendered  rendered
	selectors *judge.Selectors
	// shapes holds what the CRDs say of the kinds whose objects needed that.
	shapes map[cluster.Resource]*health.Shape
	// unserved holds the kinds of children that the cluster did not have at the last Refresh.
	unserved []schema.GroupVersionKind
}

// pass is one call of Gather.
type pass struct {
	*Gatherer
	Options
	in       Input
	revision judge.Revision
	out      *judge.Snapshot

	resources map[schema.GroupVersionKind]resolved
	byKey     map[judge.Key]*judge.Object
	// counted is the number of objects that are not excluded.
	counted int
}

// New returns a gatherer. changed is called, and must not block, when a watch has news for Update.
func (e *Environment) New(changed func()) *Gatherer { return &Gatherer{env: e, changed: changed} }

// Close stops all watches. The next pass starts them again.
func (g *Gatherer) Close() {
	closeFollower(&g.follower)
	closeFollower(&g.local)
}

func closeFollower(f **cluster.Follower) {
	if *f != nil {
		(*f).Close()
		*f = nil
	}
}

// Update takes in what the watches have delivered, with no request, and reports
// whether another pass would give another snapshot.
func (g *Gatherer) Update(ctx context.Context) (changed bool) {
	for _, f := range []*cluster.Follower{g.follower, g.local} {
		changed = f != nil && f.Update(ctx) || changed
	}
	return changed
}

// Gather makes one pass. It blocks for as long as the cluster takes.
func (g *Gatherer) Gather(ctx context.Context, in Input, options Options) *judge.Snapshot {
	p := &pass{Gatherer: g, Options: options, in: in, out: &judge.Snapshot{Release: in.Release, Health: in.Health, Rules: in.Rules}}
	if options.Refresh {
		g.unserved = nil
	}
	if err := p.connect(ctx); err != nil {
		p.out.Problem, p.out.Storage.Unreadable, p.out.Poll = AsProblem(err), AsProblem(err), true
		return p.out
	}
	p.begin(ctx, p.follower)
	if err := p.readAll(ctx); err != nil {
		p.out.Problem, p.out.Objects, p.out.Poll = AsProblem(err), nil, true
	}
	p.out.Unwatched = p.end(p.follower).Unwatched
	return p.out
}

func (p *pass) begin(ctx context.Context, f *cluster.Follower) {
	f.Begin(ctx, cluster.Pass{Refresh: p.Refresh, Poll: p.Poll, Release: p.in.Release.Name})
}

func (p *pass) end(f *cluster.Follower) cluster.Gaps {
	gaps := f.End()
	ownCluster := f == p.local || p.in.Release.Spec.KubeConfig == nil
	p.out.Poll, p.out.LocalReadFailed = p.out.Poll || gaps.Poll, p.out.LocalReadFailed || gaps.Failed && ownCluster
	return gaps
}

func (p *pass) readAll(ctx context.Context) error {
	if err := p.readRecord(ctx); err != nil || p.in.StorageOnly {
		return err
	}
	p.revision = judge.RevisionOf(p.in.Release, p.out.Record)
	if err := p.addRendered(ctx); err != nil {
		return err
	}
	p.read(ctx, p.out.Objects, cluster.HelmLabel)
	rendered := len(p.out.Objects)
	if err := p.addIncluded(ctx); err != nil {
		return err
	}
	p.read(ctx, p.out.Objects[rendered:], "")
	if err := p.addNamedChildren(ctx); err != nil {
		return err
	}
	p.addRelated(ctx)
	p.checkServices(ctx)
	p.addWorkloads(ctx)
	p.addCauses(ctx)
	return nil
}

// AsProblem gives any error a condition reason. It returns nil for nil.
func AsProblem(err error) *judge.Problem {
	if err == nil {
		return nil
	}
	if p, ok := errors.AsType[*judge.Problem](err); ok {
		return p
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return judge.Problemf(v1alpha1.LimitExceededReason, "not judged within the time that one pass may take")
	}
	return judge.Problemf(cmp.Or(cluster.ReasonOf(err), v1alpha1.HealthCheckFailedReason), "%v", err)
}
