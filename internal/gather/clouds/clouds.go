// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package clouds has the providers that need a cloud's SDK. These are slow to compile and link, so only the two main
// packages import it.
package clouds

import (
	"github.com/fluxcd/pkg/auth/aws"
	"github.com/fluxcd/pkg/auth/azure"
	"github.com/fluxcd/pkg/auth/gcp"

	"github.com/fluxaddons/helm-health-controller/internal/gather/cluster"
)

// Providers returns those that helm-controller has.
func Providers() []cluster.Provider {
	return []cluster.Provider{aws.Provider{}, azure.Provider{}, gcp.Provider{}}
}
