// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"
	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// controllerState is what the leases say of the controllers that judge some gates.
type controllerState struct {
	// down names a lease that nobody holds, and unknown one that may not be read.
	down, unknown string
}

// controllersOf knows nothing of a controller that runs without an election.
func (s *session) controllersOf(ctx context.Context, gates ...v1alpha1.HelmReleaseHealth) (state controllerState) {
	leases := sets.New[string]()
	for _, hrh := range gates {
		leases.Insert(hrh.Status.Lease)
	}
	for _, key := range sets.List(leases.Delete("")) {
		namespace, name, _ := strings.Cut(key, "/")
		if lease, err := find[coordinationv1.Lease](ctx, s, namespace, name); err != nil {
			state.unknown = key
		} else if lease == nil || !isHeld(lease.Spec, time.Now()) {
			state.down = key
		}
	}
	return state
}

func isHeld(lease coordinationv1.LeaseSpec, now time.Time) bool {
	return lease.HolderIdentity != nil && *lease.HolderIdentity != "" && lease.RenewTime != nil && lease.LeaseDurationSeconds != nil &&
		now.Sub(lease.RenewTime.Time) < time.Duration(*lease.LeaseDurationSeconds)*time.Second
}

// warning is empty if all are alive.
func (c controllerState) warning() string {
	switch {
	case c.down != "":
		return sprintf("no controller is alive (nobody holds the lease %s), so a gate's status may be out of date; run 'flux-health check'", c.down)
	case c.unknown != "":
		return sprintf("the lease %s cannot be read, so it is not known whether the controller is alive", c.unknown)
	}
	return ""
}

// warnIfDown writes to standard error, so that it shows beside any format.
func (s *session) warnIfDown(cmd *cobra.Command, gates ...v1alpha1.HelmReleaseHealth) {
	if warning := s.controllersOf(cmd.Context(), gates...).warning(); warning != "" {
		newScreen(cmd.ErrOrStderr()).sayf(markWarning, "%s%s", s.prefix(), warning)
	}
}
