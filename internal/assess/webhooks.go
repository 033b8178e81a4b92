// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"context"
	"fmt"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/fluxaddons/helm-health-controller/internal/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/health"
)

// withWebhooks holds an object back until the API server could call its
// webhooks. It goes by API objects alone, and dials nothing.
func (p *pass) withWebhooks(ctx context.Context, v health.Verdict, w *health.Webhooks) health.Verdict {
	switch {
	case !w.LacksBundle:
	case w.Injected:
		return health.AwaitingBundle("its injector")
	case p.record != nil && p.record.HasPostJob:
		return health.AwaitingBundle("a hook")
	}
	for _, service := range w.Services {
		fault, err := p.serviceFault(ctx, service)
		if err != nil {
			return unreadable(err)
		}
		if fault != "" {
			v.Status, v.Message = health.InProgress, health.Clean(fmt.Sprintf("its webhook Service %s %s", service, fault))
			break
		}
	}
	return v
}

func (p *pass) serviceFault(ctx context.Context, name types.NamespacedName) (string, error) {
	services := cluster.Scope{Resource: builtin("", "Service", "services"), Namespace: name.Namespace}
	service := cluster.ReadOne(ctx, p.follower, services, isExternal{}, name.Name)
	switch {
	case service.Err != nil:
		return "", service.Err
	case service.Value == nil:
		return "does not exist", nil
	case *service.Value:
		return "", nil
	}
	scope := cluster.Scope{Resource: builtin(discoveryv1.GroupName, "EndpointSlice", "endpointslices"), Namespace: name.Namespace}
	members, err := p.follower.Select(ctx, scope, labels.SelectorFromValidatedSet(labels.Set{discoveryv1.LabelServiceName: name.Name}))
	for _, m := range members {
		slice := cluster.ReadOne(ctx, p.follower, scope, hasReadyEndpoint{}, m.Name)
		if slice.Err != nil || slice.Value != nil && *slice.Value {
			return "", slice.Err
		}
	}
	return "has no ready endpoint", err
}

// isExternal recognises an ExternalName Service, which has no endpoints.
type isExternal struct{}

func (isExternal) Digest(_ context.Context, service *unstructured.Unstructured, _ *bool, _ bool) bool {
	kind, _, _ := unstructured.NestedString(service.Object, "spec", "type")
	return kind == "ExternalName"
}

type hasReadyEndpoint struct{}

func (hasReadyEndpoint) Digest(_ context.Context, slice *unstructured.Unstructured, _ *bool, _ bool) bool {
	return health.HasReadyEndpoint(slice)
}
