// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"context"
	"fmt"
	"os"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ConfigFor returns the configuration of AdminUser, FluxUser or ManagerUser.
func (c *Cluster) ConfigFor(user string) *rest.Config {
	cfg := rest.CopyConfig(c.Config)
	cfg.BearerToken = user + "-" + c.secret
	if user == ManagerUser && c.managerToken != "" {
		cfg.BearerToken = c.managerToken
	}
	return cfg
}

// ServiceAccountConfig creates a ServiceAccount if need be, and returns a configuration with a token of it.
// The account has only the rights that the caller binds to it.
func (c *Cluster) ServiceAccountConfig(ctx context.Context, namespace, name string) (*rest.Config, error) {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	if err := client.IgnoreAlreadyExists(c.Client.Create(ctx, account)); err != nil {
		return nil, err
	}
	token := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(24 * 3600))}}
	if err := c.Client.SubResource("token").Create(ctx, account, token); err != nil {
		return nil, fmt.Errorf("requesting a token for %s/%s: %w", namespace, name, err)
	}
	cfg := rest.CopyConfig(c.Config)
	cfg.BearerToken = token.Status.Token
	return cfg, nil
}

// Kubeconfig renders a configuration of this package as a self-contained kubeconfig.
func Kubeconfig(cfg *rest.Config) ([]byte, error) {
	const name = "local"
	return clientcmd.Write(clientcmdapi.Config{
		CurrentContext: name,
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: cfg.Host, CertificateAuthorityData: cfg.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: cfg.BearerToken}},
	})
}

// WriteKubeconfig writes Kubeconfig to a file.
func WriteKubeconfig(path string, cfg *rest.Config) error {
	kubeconfig, err := Kubeconfig(cfg)
	if err != nil {
		return err
	}
	return os.WriteFile(path, kubeconfig, 0o600)
}
