// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package gather

import (
	"context"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/fluxaddons/helm-health-controller/internal/gather/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/judge"
	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

// readService finds out whether a webhook's Service could answer. It goes by API
// objects alone, and dials nothing.
func (p *pass) readService(ctx context.Context, name types.NamespacedName) judge.Service {
	services := cluster.Scope{Resource: cluster.Builtin("", "Service", "services"), Namespace: name.Namespace}
	external := cluster.ReadOne(ctx, p.follower, services, isExternal{}, name.Name)
	service := judge.Service{NamespacedName: name, Exists: external.Value != nil, Unreadable: AsProblem(external.Err)}
	if !service.Exists {
		return service
	}
	var err error
	service.Answers = *external.Value
	if !service.Answers {
		service.Answers, err = p.hasReadyEndpoint(ctx, name)
	}
	service.Unreadable = AsProblem(err)
	return service
}

func (p *pass) hasReadyEndpoint(ctx context.Context, service types.NamespacedName) (bool, error) {
	scope := cluster.Scope{Resource: cluster.Builtin(discoveryv1.GroupName, "EndpointSlice", "endpointslices"), Namespace: service.Namespace}
	members, err := p.follower.Select(ctx, scope, labels.SelectorFromValidatedSet(labels.Set{discoveryv1.LabelServiceName: service.Name}))
	for _, m := range members {
		slice := cluster.ReadOne(ctx, p.follower, scope, isReadySlice{}, m.Name)
		if slice.Err != nil || slice.Value != nil && *slice.Value {
			return slice.Err == nil, slice.Err
		}
	}
	return false, err
}

// isExternal recognises an ExternalName Service, which has no endpoints.
type isExternal struct{}

func (isExternal) Digest(_ context.Context, service *unstructured.Unstructured, _ *bool) bool {
	kind, _, _ := unstructured.NestedString(service.Object, "spec", "type")
	return kind == "ExternalName"
}

type isReadySlice struct{}

func (isReadySlice) Digest(_ context.Context, slice *unstructured.Unstructured, _ *bool) bool {
	return health.HasReadyEndpoint(slice)
}
