// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/types"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

// maxJobs keeps status.jobs inside what the API server stores.
const maxJobs = 1000

// notAwaited is remembered because the HelmRelease shows only today's wait
// settings, and changing them does not run a Job again.
const notAwaited = "Helm did not wait for it"

// jobRun says which revision a run of a Job last counted for.
type jobRun struct {
	uid      types.UID
	revision string
	finished bool
}

// settleJobs remembers how each Job with a TTL stands, and judges by that once
// it is gone.
func (p *pass) settleJobs() {
	if p.report.Revision == nil {
		return
	}
	// A digest would not do: there is none while Helm is acting.
	revision := fmt.Sprintf("%d@%s", p.report.Revision.Version, p.deployed.UTC().Format(time.RFC3339))
	outcomes := make(map[[2]string]v1alpha1.JobOutcome, len(p.jobs))
	jobs := []v1alpha1.JobOutcome{}
	maps.DeleteFunc(p.lastRuns, func(key objectKey, _ jobRun) bool { return p.known[key] == nil })
	for _, job := range p.jobs {
		if job.Revision == revision {
			outcomes[[2]string{job.Namespace, job.Name}] = job
		}
	}
	// Excluded Jobs are kept too, or lifting the exclusion would forget a failure.
	for _, t := range p.targets {
		if !inventory.IsJob(t.Ref) || t.hook != nil {
			continue
		}
		namespace := cmp.Or(t.Namespace, p.namespace)
		outcome := outcomes[[2]string{namespace, t.Name}]
		if o := p.jobOfThisRevision(t, revision); o != nil {
			outcome = p.outcomeOf(o)
		}
		gone := t.seen.Value == nil && t.seen.Err == nil && !t.skipped && !t.MayBeAbsent
		if gone && (outcome.Status != "" || t.HasTTL && !p.acting()) {
			t.verdict.Status, t.verdict.Message = p.judgeRemovedJob(t, outcome)
			if t.verdict.Status == health.Unknown && p.settled {
				outcome = v1alpha1.JobOutcome{Status: string(health.Unknown), Message: notAwaited}
			}
		}
		if outcome.Status != "" {
			outcome.Namespace, outcome.Name, outcome.Revision = namespace, t.Name, revision
			jobs = append(jobs, outcome)
		}
	}
	if len(jobs) > maxJobs {
		// Forgetting a success blocks at worst; forgetting a failure could pass.
		failed := func(j v1alpha1.JobOutcome) bool { return j.Status != string(health.Current) }
		passed := func(j v1alpha1.JobOutcome) bool { return !failed(j) }
		jobs = append(slices.DeleteFunc(slices.Clone(jobs), passed), slices.DeleteFunc(jobs, failed)...)[:maxJobs]
	}
	p.jobs, p.report.Jobs = jobs, jobs
}

func (p *pass) outcomeOf(o *observation) v1alpha1.JobOutcome {
	outcome := v1alpha1.JobOutcome{Status: string(o.verdict.Status)}
	if o.verdict.Status == health.Failed {
		outcome.Message = o.verdict.Message
	} else if o.verdict.Status != health.Current && p.settled {
		outcome.Message = notAwaited
	}
	return outcome
}

// jobOfThisRevision returns the state of a Job with a TTL, unless it is an
// earlier revision's: one that Helm may yet replace, or has replaced.
func (p *pass) jobOfThisRevision(t *target, revision string) *observation {
	o := t.seen.Value
	if o == nil {
		o = t.seen.Final
	}
	if o == nil || o.created == nil {
		return nil
	}
	// Creation times are whole seconds, and from another clock than Helm's.
	older := o.created.Before(p.deployed.Truncate(time.Second))
	if last, met := p.lastRuns[t.key()]; met && last.uid == o.uid {
		older = last.revision != revision && (older || last.finished)
	}
	if older && (!p.settled || t.seen.Value == nil) {
		return nil
	}
	p.lastRuns[t.key()] = jobRun{o.uid, revision, o.verdict.Status != health.InProgress}
	return o
}

func (p *pass) judgeRemovedJob(t *target, last v1alpha1.JobOutcome) (health.Status, string) {
	switch {
	case last.Status == string(health.Current):
		return health.Current, "completed, and its TTL removed it"
	case last.Status == string(health.Failed):
		return health.Failed, health.Clean(last.Message + " (since removed; a new revision runs it again)")
	case p.acting():
		return health.InProgress, "gone before its outcome was seen"
	case p.settled && t.origin == health.OriginManifest && last.Message == "" && p.waitedForJobs():
		p.notef("%s is gone, and passes because Helm waited for it", t.Ref)
		return health.Current, "gone; Helm waited for it"
	case last.Status == "" && p.predatesHealth():
		p.notef("%s is gone, and passes because its revision is older than this check", t.Ref)
		return health.Current, "gone before it was first checked"
	}
	return health.Unknown, "its TTL removed it before its outcome was seen; run it again with " +
		"flux reconcile helmrelease --force, raise ttlSecondsAfterFinished, or exclude it"
}

func (p *pass) waitedForJobs() bool {
	if inventory.Action(p.Release) == helmv2.ReleaseActionInstall {
		install := p.Release.GetInstall()
		return !install.DisableWait && !install.DisableWaitForJobs
	}
	upgrade := p.Release.GetUpgrade()
	return !upgrade.DisableWait && !upgrade.DisableWaitForJobs
}

func (p *pass) predatesHealth() bool {
	created := p.Health.CreationTimestamp.Time
	return created.IsZero() || !p.deployed.IsZero() && p.deployed.Before(created)
}
