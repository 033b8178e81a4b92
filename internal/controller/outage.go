// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/cluster"
)

const outageRetry = 2 * time.Second

// outage follows a finding that our own cluster could not be read.
type outage struct {
	lookedAgain  bool
	unreadySince time.Time
}

// withholds keeps such a finding back until the API server is ready, and then
// has it made once more. No status can be written during an outage, and a
// starting server refuses some reads while it accepts writes, so without this
// every gate would close, and page, just as the outage ends. Meanwhile the gate
// makes no seal, and still closes for a new revision.
func (r *healthReconciler) withholds(ctx context.Context, s situation, st *state) bool {
	if s.found == nil {
		return false
	}
	reason := s.found.Sum.Reason
	if s.found.Problem != nil {
		reason = s.found.Problem.Reason
	}
	if reason != v1alpha1.ClusterUnreachableReason && reason != v1alpha1.AccessDeniedReason || s.hr.Spec.KubeConfig != nil {
		st.outage = outage{}
		return false
	}
	if st.outage.lookedAgain {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, confirmTimeout)
	defer cancel()
	err := r.server.Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error()
	if answer := apierrors.APIStatus(nil); err != nil && !errors.As(err, &answer) && ctx.Err() == nil {
		// The server is down, and the minute begins when it is back.
		st.outage.unreadySince = time.Time{}
		return true
	}
	if st.outage.unreadySince.IsZero() {
		st.outage.unreadySince = s.now
	}
	if err == nil || s.now.Sub(st.outage.unreadySince) > cluster.StartingFor {
		st.outage = outage{lookedAgain: true}
		st.tracker.refresh()
	}
	return true
}
