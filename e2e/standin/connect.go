// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package standin

import (
	"cmp"
	"context"
	"fmt"

	"github.com/fluxcd/pkg/runtime/cel"
	"helm.sh/helm/v4/pkg/action"
	"helm.sh/helm/v4/pkg/kube"
	corev1 "k8s.io/api/core/v1"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// connect prepares Helm to act on the release's cluster, as the release's identity.
func (p *pass) connect(ctx context.Context, storageNamespace string) (*helm, error) {
	cfg, err := p.restConfig(ctx)
	if err != nil {
		return nil, err
	}
	direct, err := discovery.NewDiscoveryClientForConfig(cfg)
	if err != nil {
		return nil, err
	}
	cached := memory.NewMemCacheClient(direct)
	mapper := restmapper.NewDeferredDiscoveryRESTMapper(cached)
	objects, err := client.New(cfg, client.Options{Scheme: p.options.Scheme, Mapper: mapper})
	if err != nil {
		return nil, err
	}
	actions := action.NewConfiguration(action.ConfigurationSetLogger(p.options.Log))
	getter := &clientGetter{config: cfg, discovery: cached, mapper: mapper, namespace: p.hr.GetReleaseNamespace(), persistent: p.hr.UsePersistentClient()}
	if err := actions.Init(getter, storageNamespace, "secret"); err != nil {
		return nil, err
	}
	newRules, err := cel.NewStatusReader(p.hr.Spec.HealthCheckExprs)
	if err != nil {
		return nil, err
	}
	stock := kube.New(getter)
	stock.SetLogger(p.options.Log)
	actions.KubeClient = &pollingClient{Client: stock, waiter: poller{ctx: ctx, client: objects, mapper: mapper, rules: newRules(mapper)}}
	return &helm{hr: p.hr, actions: actions, client: objects, mapper: mapper}, nil
}

func (p *pass) restConfig(ctx context.Context) (*rest.Config, error) {
	cfg := rest.CopyConfig(p.config)
	if remote := p.hr.Spec.KubeConfig; remote != nil && remote.SecretRef != nil {
		var secret corev1.Secret
		if err := p.client.Get(ctx, client.ObjectKey{Namespace: p.hr.Namespace, Name: remote.SecretRef.Name}, &secret); err != nil {
			return nil, fmt.Errorf("could not get KubeConfig secret: %w", err)
		}
		kubeconfig, found := secret.Data[cmp.Or(remote.SecretRef.Key, "value")]
		if !found && remote.SecretRef.Key == "" {
			kubeconfig = secret.Data["value.yaml"]
		}
		var err error
		if cfg, err = clientcmd.RESTConfigFromKubeConfig(kubeconfig); err != nil {
			return nil, err
		}
		// Flux runs no credential plugin that a kubeconfig names.
		cfg.ExecProvider = nil
	}
	if account := cmp.Or(p.hr.Spec.ServiceAccountName, p.options.DefaultServiceAccount); account != "" {
		cfg.Impersonate.UserName = "system:serviceaccount:" + p.hr.Namespace + ":" + account
	}
	cfg.QPS = -1
	return cfg, nil
}

// clientGetter gives Helm its clients without the kubeconfig file and disk cache that the stock one needs.
type clientGetter struct {
	config    *rest.Config
	discovery discovery.CachedDiscoveryInterface
	mapper    apimeta.RESTMapper
	namespace string
	// persistent keeps what was discovered, so that a hook cannot use a CRD from the chart's templates.
	persistent bool
}

func (g *clientGetter) ToRESTConfig() (*rest.Config, error) { return rest.CopyConfig(g.config), nil }

func (g *clientGetter) ToRESTMapper() (apimeta.RESTMapper, error) {
	if !g.persistent {
		apimeta.MaybeResetRESTMapper(g.mapper)
	}
	return g.mapper, nil
}

func (g *clientGetter) ToDiscoveryClient() (discovery.CachedDiscoveryInterface, error) {
	return g.discovery, nil
}

func (g *clientGetter) ToRawKubeConfigLoader() clientcmd.ClientConfig {
	overrides := &clientcmd.ConfigOverrides{Context: clientcmdapi.Context{Namespace: g.namespace}}
	return clientcmd.NewDefaultClientConfig(*clientcmdapi.NewConfig(), overrides)
}
