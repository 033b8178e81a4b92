// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

const (
	maxNotes    = 3
	maxKindRows = 1000
)

// pass is the state of one call of Assess.
type pass struct {
	*Assessor
	Input
	limits  cluster.Pass
	now     time.Time
	settled bool
	report  *Report

	// record is nil if Helm's storage has none.
	record *inventory.Record
	// namespace is the release's target, and deployed is when its action began.
	namespace string
	deployed  time.Time

	resources map[schema.GroupVersionKind]resolved
	targets   []*target
	known     map[objectKey]*target
}

// plan keeps the parsed union of the two sources until either changes.
type plan struct {
	sources planSources
	entries []inventory.Entry
}

// planSources stands for what inventory.Union reads. It does not hold the
// HelmRelease, which each write of the seal replaces.
type planSources struct {
	record     *inventory.Record
	uid        types.UID
	generation int64
	digest     string
	inventory  [sha256.Size]byte
}

func sourcesOf(hr *helmv2.HelmRelease, record *inventory.Record) planSources {
	s := planSources{record: record, uid: hr.UID, generation: hr.Generation}
	if latest := inventory.Latest(hr); latest != nil {
		s.digest = latest.Digest
	}
	if hr.Status.Inventory != nil {
		var text []byte
		for _, e := range hr.Status.Inventory.Entries {
			text = append(append(append(append(text, e.ID...), 0), e.Version...), 0)
		}
		s.inventory = sha256.Sum256(text)
	}
	return s
}

func (p *pass) run(ctx context.Context) error {
	if err := p.prepare(ctx); err != nil {
		return err
	}
	if err := p.addRendered(ctx); err != nil {
		return err
	}
	p.read(ctx, p.targets, cluster.HelmLabel)
	rendered := len(p.targets)
	if err := p.addIncluded(ctx); err != nil {
		return err
	}
	p.read(ctx, p.targets[rendered:], "")

	kinds := map[schema.GroupKind]bool{}
	judged := make([]*target, 0, len(p.targets))
	for _, t := range p.targets {
		kinds[t.GroupKind()] = true
		if p.judge(ctx, t) {
			judged = append(judged, t)
		}
	}
	judged = append(judged, p.shortfalls(judged)...)
	p.settleJobs()
	p.addCauses(ctx, judged)
	p.sum(judged, kinds)
	p.report.Deadlock = p.deadlock(judged)
	return nil
}

// prepare finds out which revision to judge, and what it consists of.
func (p *pass) prepare(ctx context.Context) (err error) {
	if p.record, err = p.loadRecord(ctx); err != nil {
		return err
	}
	p.namespace = p.Release.GetReleaseNamespace()
	latest := inventory.Latest(p.Release)
	if latest != nil {
		p.namespace, p.deployed = cmp.Or(latest.Namespace, p.namespace), latest.LastDeployed.Time
	}
	switch {
	case p.record != nil:
		p.deployed = p.record.Deployed
		if !p.settled && (latest == nil || latest.Version != p.record.Version || p.record.Pending()) {
			p.report.Revision = revisionOf(p.record)
		}
	case p.Release.Status.Inventory == nil:
		return problemf(v1alpha1.ReleaseNotReadyReason,
			"HelmRelease %s has neither an inventory nor a record in Helm storage, so its objects are not known", p.Release.Name)
	}
	if inv := p.Release.Status.Inventory; inv != nil && len(inv.Entries) > 2*inventory.MaxObjects {
		return errTooManyObjects()
	}
	if sources := sourcesOf(p.Release, p.record); sources != p.plan.sources {
		p.plan = plan{sources, inventory.Union(p.Release, p.record)}
	}
	p.resources, p.known = map[schema.GroupVersionKind]resolved{}, make(map[objectKey]*target, len(p.plan.entries))
	p.exclusions, err = p.exclusions.update(p.Health.Spec.Exclude)
	return err
}

func errTooManyObjects() error {
	return problemf(v1alpha1.LimitExceededReason, "the release has more than 10,000 objects, those of spec.include counted")
}

// acting reports whether Helm is still applying the revision.
func (p *pass) acting() bool { return !p.settled && p.record != nil && p.record.Pending() }

func (p *pass) sum(judged []*target, present map[schema.GroupKind]bool) {
	p.report.Objects = make([]health.Object, len(judged))
	for i, t := range judged {
		p.report.Objects[i] = health.Object{Ref: t.Ref, Verdict: t.verdict, Origin: t.origin}
		if t.seen.Value != nil {
			p.report.Objects[i].Created = t.seen.Value.born
		}
	}
	sum := health.Add(p.report.Objects)
	sum.Kinds = sum.Kinds[:min(len(sum.Kinds), maxKindRows)]
	kinds := make([]schema.GroupKind, 0, len(present))
	for gk := range present {
		kinds = append(kinds, gk)
	}
	for _, row := range p.Rules.Unmatched(kinds) {
		sum.Kinds = append(sum.Kinds, row)
		p.notef("the rule for %s matches no object", strings.TrimSpace(row.APIVersion+" "+row.Kind))
	}
	p.report.Sum = sum
}

func (p *pass) notef(format string, args ...any) {
	if note := health.Clean(fmt.Sprintf(format, args...)); len(p.report.Notes) < maxNotes && !slices.Contains(p.report.Notes, note) {
		p.report.Notes = append(p.report.Notes, note)
	}
}

// expireAt asks for another pass when a verdict runs out.
func (p *pass) expireAt(t time.Time) {
	if p.report.Expires.IsZero() || t.Before(p.report.Expires) {
		p.report.Expires = t
	}
}
