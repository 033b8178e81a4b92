// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"context"
	"errors"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/fluxaddons/helm-health-controller/internal/gather/cluster"
)

const (
	outageRetry  = 2 * time.Second
	readyTimeout = 3 * time.Second
)

// ownServer is the API server that holds the gates.
type ownServer struct {
	client rest.Interface

	mu sync.Mutex
	// startingSince is when it began to answer that it is not ready, and startingSeen when it last did.
	startingSince, startingSeen time.Time
}

// ready is also true of a server that has been starting for so long that it may never say otherwise.
func (s *ownServer) ready(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readyTimeout)
	defer cancel()
	err := s.client.Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error()
	var answer apierrors.APIStatus
	starting, now := errors.As(err, &answer) || ctx.Err() != nil, time.Now()

	s.mu.Lock()
	defer s.mu.Unlock()
	if !starting {
		s.startingSeen = time.Time{}
		return err == nil
	}
	if now.Sub(s.startingSeen) > cluster.StartingFor {
		s.startingSince = now
	}
	s.startingSeen = now
	return now.Sub(s.startingSince) > cluster.StartingFor
}
