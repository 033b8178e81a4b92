// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"context"
	"regexp"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Kill ends the manager as a crash would. Its lease stays, so another replica has to wait for that to run out.
func (m *Manager) Kill() error {
	if err := m.Process.Kill(); err != nil {
		return err
	}
	held := regexp.MustCompile(`acquired lease.*` + FluxNamespace + `/([\w-]+)`).FindStringSubmatch(m.Log()[m.runStart:])
	if held == nil {
		return nil
	}
	m.abandoned = &coordinationv1.Lease{}
	if m.client.Get(context.Background(), client.ObjectKey{Namespace: FluxNamespace, Name: held[1]}, m.abandoned) != nil {
		// The API server is down too. The next run waits for the lease.
		m.abandoned = nil
	}
	return nil
}

// Start starts the manager again. After Kill it first deletes the old run's lease, unless another replica has taken
// it, which spares the test a wait of 35 s.
func (m *Manager) Start() error {
	if lease := m.abandoned; lease != nil {
		m.abandoned = nil
		err := m.client.Delete(context.Background(), lease, client.Preconditions{ResourceVersion: &lease.ResourceVersion})
		if client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
			return err
		}
	}
	if m.started && m.PID() == 0 {
		m.runStart = len(m.Log())
	}
	m.started = true
	return m.Process.Start()
}
