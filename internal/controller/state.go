// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// state is kept between the reconciles of one object, which never overlap.
type state struct {
	uid           types.UID
	tracker       *tracker
	spec, release compiled
	// written is the object after our last status write, until the cache has it.
	written *v1alpha1.HelmReleaseHealth
	outage  outage
	// sealedFrom and unsealedFrom are the release's resourceVersion before our
	// last patch of each kind, which the cache may not show yet.
	sealedFrom, unsealedFrom string
}

func (r *healthReconciler) stateOf(hrh *v1alpha1.HelmReleaseHealth) *state {
	key := client.ObjectKeyFromObject(hrh)
	r.mu.Lock()
	defer r.mu.Unlock()
	if st := r.states[key]; st == nil || st.uid != hrh.UID {
		st.stopTracking()
		r.states[key] = &state{uid: hrh.UID}
	}
	return r.states[key]
}

func (r *healthReconciler) forget(key types.NamespacedName) {
	r.metrics.Delete(key)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.states[key].stopTracking()
	delete(r.states, key)
}

func (st *state) stopTracking() {
	if st != nil && st.tracker != nil {
		st.tracker.stop()
		st.tracker = nil
	}
}

// newest keeps a decision from building on anything but the last one.
func (st *state) newest(cached *v1alpha1.HelmReleaseHealth) *v1alpha1.HelmReleaseHealth {
	if st.written != nil {
		if order, err := resourceversion.CompareResourceVersion(cached.ResourceVersion, st.written.ResourceVersion); err == nil && order < 0 {
			return st.written
		}
	}
	st.written = nil
	return cached
}
