// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package gate

import (
	"encoding/json"
	"slices"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/judge"
	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

const (
	// maxObjectBytes leaves room below etcd's 1.5 MiB.
	maxObjectBytes = 1400 << 10
	// A status may always take minStatusBytes, and never more than maxStatusBytes.
	minStatusBytes = 16 << 10
	maxStatusBytes = 512 << 10
)

// fit cuts a status until etcd takes it, since a refused write would leave the
// last Ready standing. The lists are replaced, never changed.
func fit(status *v1alpha1.HelmReleaseHealthStatus, hrh *v1alpha1.HelmReleaseHealth) {
	if jsonSize(status) <= minStatusBytes {
		return
	}
	budget := min(max(maxObjectBytes-jsonSize(&hrh.Spec)-jsonSize(&hrh.ObjectMeta), minStatusBytes), maxStatusBytes)
	if jsonSize(status) <= budget {
		return
	}
	// Why a Job failed is the bulk, and matters less than that it did.
	status.Jobs = judge.FailuresFirst(status.Jobs)
	for i, job := range status.Jobs {
		if job.Status == string(health.Failed) && i > 0 {
			status.Jobs[i].Message = "failed"
		}
	}
	for jsonSize(status) > budget {
		halved := []bool{
			halve(&status.Kinds, 0), halve(&status.Workloads, 0), halve(&status.Warnings, 0), halve(&status.Unhealthy, 1),
		}
		// What keeps a gate closed after a restart goes last.
		if !slices.Contains(halved, true) && !halve(&status.Jobs, 0) && !halve(&status.CrashLoops, 0) {
			return
		}
	}
}

// halve reports whether it has shortened a list, which keeps at least its first entries.
func halve[T any](list *[]T, least int) bool {
	if len(*list) <= least {
		return false
	}
	*list = (*list)[:max(least, len(*list)/2)]
	return true
}

func jsonSize[T any](value *T) int {
	// The API's types always encode.
	data, _ := json.Marshal(value)
	return len(data)
}
