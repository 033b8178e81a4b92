// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import "github.com/fluxaddons/helm-health-controller/internal/gather/cluster"

// newPool returns connections that look once. For a kubeConfig.configMapRef they use only a service account's token:
// the user's own cloud credentials must not go to an address that whoever wrote the ConfigMap chose.
func (s *session) newPool() *cluster.Pool {
	issuer := &cluster.Issuer{
		LoginRules: cluster.LoginRules{ObjectLevel: true, DefaultAccount: s.kube.kubeconfigAccount},
		Client:     s.Client, Clouds: s.kube.clouds, ShowCause: true,
	}
	return cluster.NewPool(s.config, cluster.Options{NoWatch: true, Issue: issuer.Issue})
}
