// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package gather

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"strconv"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/gather/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
	"github.com/fluxaddons/helm-health-controller/internal/judge"
)

// storedRecord is the last Helm record that was read. Helm rewrites a record while
// its action runs, so it is decoded once for each state of its Secret.
type storedRecord struct {
	name, resourceVersion string
	record                *helmrelease.Record
	err                   error
}

// storageOf returns where Helm keeps a release's records, and its name for the release.
func storageOf(hr *helmv2.HelmRelease) (namespace, release string) {
	namespace, release = cmp.Or(hr.Status.StorageNamespace, hr.GetStorageNamespace()), helmrelease.ReleaseName(hr)
	if latest := helmrelease.Latest(hr); latest != nil {
		release = latest.Name
	}
	return namespace, release
}

// listRecords returns the metadata of a release's Helm records by version, and what it says of the newest.
func (g *Gatherer) listRecords(ctx context.Context, hr *helmv2.HelmRelease, live bool) (map[int]cluster.Member, judge.Storage) {
	namespace, release := storageOf(hr)
	if len(validation.IsValidLabelValue(release)) > 0 || len(validation.IsDNS1123Label(namespace)) > 0 {
		return nil, judge.Storage{Unreadable: judge.Problemf(v1alpha1.ReleaseNotReadyReason,
			"HelmRelease %s names no valid release and storage namespace", hr.Name)}
	}
	members, err := g.follower.Records(ctx, namespace, release, live)
	records, storage := map[int]cluster.Member{}, judge.Storage{Unreadable: AsProblem(err)}
	for _, m := range members {
		version, _ := strconv.Atoi(m.Labels["version"])
		if records[version] = m; version > storage.Newest {
			storage.Newest, storage.Status = version, m.Labels["status"]
		}
	}
	return records, storage
}

// ListStorage looks at Helm's storage live. It may follow a pass that found the objects.
// Asking only for the next record would not do, since Helm may have pruned it.
func (g *Gatherer) ListStorage(ctx context.Context, hr *helmv2.HelmRelease) judge.Storage {
	_, storage := g.listRecords(ctx, hr, true)
	return storage
}

// readRecord reads the record of the revision to judge: the one that Flux calls
// Ready, or else the newest.
func (p *pass) readRecord(ctx context.Context) error {
	hr := p.in.Release
	records, storage := p.listRecords(ctx, hr, false)
	if p.out.Storage = storage; storage.Unreadable != nil && (storage.Unreadable.Reason != v1alpha1.AccessDeniedReason || !helmrelease.Settled(hr)) {
		return storage.Unreadable
	}
	version := storage.Newest
	switch byHand := storage.DeployedByHand(hr); {
	case byHand && storage != p.storage:
		// This revision has just settled, and the HelmRelease shows nothing of it.
		p.follower.Refresh()
	case !byHand && helmrelease.Settled(hr):
		version = helmrelease.Latest(hr).Version
	}
	p.storage = storage

	// What the list lacks, or an account may not list, is asked for by name.
	namespace, release := storageOf(hr)
	member, listed := records[version]
	member.Namespace, member.Name = namespace, cmp.Or(member.Name, helmrelease.SecretName(release, version))
	if version == 0 || p.in.StorageOnly {
		p.record = storedRecord{}
	} else if member.Name != p.record.name || member.ResourceVersion != p.record.resourceVersion || !listed && p.Refresh {
		if err := p.fetchRecord(ctx, member); err != nil {
			p.out.Storage.Unreadable = AsProblem(err)
			return err
		}
	}
	p.out.Record = p.record.record
	return p.record.err
}

func (p *pass) fetchRecord(ctx context.Context, member cluster.Member) error {
	p.record = storedRecord{}
	secret, err := p.follower.Get(ctx, cluster.Scope{Resource: cluster.Secrets(), Namespace: member.Namespace}, member.Name)
	if err != nil {
		return err
	} else if secret == nil {
		p.record = storedRecord{name: member.Name, resourceVersion: member.ResourceVersion}
		return nil
	}
	record, err := p.env.Records.Decode(ctx, secretValue(secret, "release"))
	switch name := member.Namespace + "/" + member.Name; {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, helmrelease.ErrTooLarge):
		err = judge.Problemf(v1alpha1.LimitExceededReason, "the Helm record %s is refused: %v", name, err)
	case err != nil:
		err = judge.Problemf(v1alpha1.HealthCheckFailedReason, "the Helm record %s is corrupt: %v", name, err)
	}
	p.record = storedRecord{member.Name, member.ResourceVersion, record, err}
	return nil
}

var inventorySeed = maphash.MakeSeed()

// rendered keeps the union of the inventory and Helm's record until either changes.
// It does not hold the HelmRelease, which each write of the seal replaces.
type rendered struct {
	record  *helmrelease.Record
	sum     uint64
	entries []helmrelease.Entry
}

func (r *rendered) update(hr *helmv2.HelmRelease, record *helmrelease.Record, revision judge.Revision) []helmrelease.Entry {
	listed := hr.Status.Inventory
	if revision.ByHand {
		// Flux's inventory is that of an earlier revision.
		listed = nil
	}
	var hash maphash.Hash
	hash.SetSeed(inventorySeed)
	fmt.Fprint(&hash, helmrelease.Revision(hr))
	if listed != nil {
		for _, e := range listed.Entries {
			maphash.WriteComparable(&hash, e)
		}
	}
	if sum := hash.Sum64(); sum != r.sum || record != r.record {
		*r = rendered{record, sum, helmrelease.Union(listed, helmrelease.Latest(hr), record)}
	}
	return r.entries
}
