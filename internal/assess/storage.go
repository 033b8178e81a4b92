// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

// Storage is where Helm keeps a release's records. It is safe for concurrent use.
type Storage struct {
	conn      *cluster.Connection
	namespace string
	release   string
	// version is that of history[0], and recorded says that its record exists.
	version  int
	recorded bool
}

// Confirm checks by a live read that history[0] is the newest revision.
// helm-controller writes a new Ready condition some milliseconds before the new
// history, and the next record exists by then.
func (s *Storage) Confirm(ctx context.Context) *Problem {
	newest := s.version
	if s.recorded {
		// Helm prunes old records first, so a newer one implies the next one.
		next, err := s.conn.Get(ctx, s.scope(true), inventory.SecretName(s.release, s.version+1))
		if err != nil {
			return AsProblem(err)
		}
		if next != nil {
			newest++
		}
	} else {
		scope := s.scope(true)
		scope.Selector = s.selector().String()
		members, err := s.conn.Members(ctx, scope)
		if err != nil {
			return AsProblem(err)
		}
		newest, _ = newestOf(members)
	}
	if newest > s.version {
		return problemf(v1alpha1.ReleaseNotReadyReason, "Helm storage has a revision newer than %d, which Flux has not recorded yet", s.version)
	}
	return nil
}

func (s *Storage) scope(metadataOnly bool) cluster.Scope {
	return cluster.Scope{Resource: cluster.Secrets(), Namespace: s.namespace, MetadataOnly: metadataOnly}
}

func (s *Storage) selector() labels.Selector {
	return labels.SelectorFromValidatedSet(labels.Set{"owner": "helm", "name": s.release})
}

func newestOf(members []cluster.Member) (version int, newest cluster.Member) {
	for _, m := range members {
		if v, _ := strconv.Atoi(m.Labels["version"]); v > version {
			version, newest = v, m
		}
	}
	return version, newest
}

// storedRecord is the last record read. Helm rewrites a record while its action
// runs, so it is decoded once for each state of its Secret.
type storedRecord struct {
	namespace, name, resourceVersion string
	asOf                             time.Time
	record                           *inventory.Record
	err                              error
}

func (p *pass) storage() (*Storage, error) {
	s := &Storage{
		conn: p.follower.Connection, release: inventory.ReleaseName(p.Release),
		namespace: cmp.Or(p.Release.Status.StorageNamespace, p.Release.GetStorageNamespace()),
	}
	if latest := inventory.Latest(p.Release); latest != nil {
		s.release, s.version = latest.Name, latest.Version
	}
	if len(validation.IsValidLabelValue(s.release)) > 0 || len(validation.IsDNS1123Label(s.namespace)) > 0 {
		return nil, problemf(v1alpha1.ReleaseNotReadyReason, "HelmRelease %s names no valid release and storage namespace", p.Release.Name)
	}
	return s, nil
}

// loadRecord returns the record of a settled release's revision, else the
// newest record, else nil.
func (p *pass) loadRecord(ctx context.Context) (*inventory.Record, error) {
	s, err := p.storage()
	if err != nil {
		return nil, err
	}
	if p.settled {
		err = p.readSettled(ctx, s)
	} else {
		err = p.readNewest(ctx, s)
	}
	if cluster.ReasonOf(err) != v1alpha1.ClusterUnreachableReason {
		s.recorded = p.settled && err == nil && p.stored.resourceVersion != ""
		p.report.Storage = s
	}
	return p.stored.record, cmp.Or(err, p.stored.err)
}

// readSettled needs no watch: the record changes only with the HelmRelease.
func (p *pass) readSettled(ctx context.Context, s *Storage) error {
	name, started := inventory.SecretName(s.release, s.version), time.Now()
	if known := p.stored; known.name == name && known.namespace == s.namespace {
		absent := known.record == nil && p.Release.Status.Inventory == nil
		if !known.asOf.Before(p.limits.NotBefore) && (known.err == nil && !absent || !known.asOf.Before(p.PolledSince)) {
			return nil
		}
	}
	return p.fetchRecord(ctx, s, name, started)
}

func (p *pass) readNewest(ctx context.Context, s *Storage) error {
	scope := s.scope(true)
	scope.Selector = "owner=helm"
	members, err := p.follower.Select(ctx, scope, s.selector())
	if err != nil {
		return err
	}
	version, newest := newestOf(members)
	if version == 0 {
		p.stored = storedRecord{}
		return nil
	}
	seen := cluster.ReadOne(ctx, p.follower, scope, membership{}, newest.Name)
	if seen.Err != nil || seen.Value != nil && seen.Value.ResourceVersion == p.stored.resourceVersion {
		return seen.Err
	}
	return p.fetchRecord(ctx, s, newest.Name, time.Now())
}

func (p *pass) fetchRecord(ctx context.Context, s *Storage, name string, started time.Time) error {
	secret, err := s.conn.Get(ctx, s.scope(false), name)
	if err != nil {
		return err
	}
	next := storedRecord{namespace: s.namespace, name: name, asOf: started}
	if secret == nil {
		p.stored = next
		return nil
	}
	next.resourceVersion, next.record, next.err = secret.GetResourceVersion(), p.stored.record, p.stored.err
	if next.resourceVersion != p.stored.resourceVersion || next.name != p.stored.name {
		next.record, err = p.env.Records.Decode(ctx, secretValue(secret, "release"))
		switch next.err = nil; {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, inventory.ErrTooLarge):
			next.err = problemf(v1alpha1.LimitExceededReason, "the Helm record %s/%s is refused: %v", s.namespace, name, err)
		case err != nil:
			next.err = problemf(v1alpha1.HealthCheckFailedReason, "the Helm record %s/%s is corrupt: %v", s.namespace, name, err)
		}
	}
	p.stored = next
	return nil
}

// revisionOf names a record that Flux has not put in its history yet.
func revisionOf(record *inventory.Record) *v1alpha1.ReleaseRevision {
	return &v1alpha1.ReleaseRevision{
		Name: health.Clean(record.Name), Namespace: health.Clean(record.Namespace),
		Version: record.Version, ChartVersion: health.Clean(record.ChartVersion),
	}
}

// Confirm is Storage.Confirm for a settled release that is not being assessed.
func (e *Environment) Confirm(ctx context.Context, hr *helmv2.HelmRelease) *Problem {
	a := e.New(func() {})
	defer a.Close()
	p := &pass{Assessor: a, Input: Input{Release: hr}, report: &Report{}}
	if err := p.connect(ctx); err != nil {
		return AsProblem(err)
	}
	s, err := p.storage()
	if err != nil {
		return AsProblem(err)
	}
	return s.Confirm(ctx)
}
