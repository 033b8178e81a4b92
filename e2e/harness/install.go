// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/e2e/standin"
)

// ManagerName is that of the shipped Deployment and ServiceAccount.
const ManagerName = "helm-health-controller"

// Kustomize builds a folder of config/, such as "default".
func Kustomize(ctx context.Context, overlay string) ([]*unstructured.Unstructured, error) {
	kustomize, err := Tool("kustomize")
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, kustomize, "build", Path("config", overlay))
	cmd.Stderr = &stderr
	manifests, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("building config/%s: %w\n%s", overlay, err, &stderr)
	}
	return standin.Objects(string(manifests))
}

// Install applies a folder of config/ and returns the Shipped options of its main Deployment. The folders share their
// names, so the last one applied sets the rights of every manager: "multi-tenant" needs an Env of its own.
func (e *Env) Install(ctx context.Context, overlay string) (ManagerOptions, error) {
	objects, err := Kustomize(ctx, overlay)
	if err != nil {
		return ManagerOptions{}, err
	}
	for _, obj := range objects {
		if err := e.ApplyObject(ctx, obj); err != nil {
			return ManagerOptions{}, err
		}
	}
	return e.Shipped(ctx, ManagerName)
}

// Shipped returns the options that run a manager as a kubelet would run this Deployment in Flux's namespace: with its
// arguments and a token of its ServiceAccount. Only --events-addr is left out, for StartManager to set on loopback.
func (e *Env) Shipped(ctx context.Context, name string) (ManagerOptions, error) {
	var deployment appsv1.Deployment
	if err := e.Client.Get(ctx, client.ObjectKey{Namespace: FluxNamespace, Name: name}, &deployment); err != nil {
		return ManagerOptions{}, err
	}
	return e.optionsOf(ctx, &deployment)
}

func (e *Env) optionsOf(ctx context.Context, deployment *appsv1.Deployment) (ManagerOptions, error) {
	pod := deployment.Spec.Template.Spec
	args := slices.DeleteFunc(pod.Containers[0].Args, func(arg string) bool { return strings.HasPrefix(arg, "--events-addr=") })
	cfg, err := e.ServiceAccountConfig(ctx, FluxNamespace, pod.ServiceAccountName)
	return ManagerOptions{Args: args, Config: cfg}, err
}

// adopt gives all the Env's managers the arguments and the rights of an overlay. The CRDs are there already, and the
// Deployment would only make Pods that nothing runs.
func (e *Env) adopt(ctx context.Context, overlay string) error {
	objects, err := Kustomize(ctx, overlay)
	if err != nil {
		return err
	}
	var deployment appsv1.Deployment
	for _, obj := range objects {
		switch kind := obj.GetKind(); {
		case kind == "Deployment" && obj.GetName() == ManagerName:
			err = runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &deployment)
		case kind != "Deployment" && kind != "CustomResourceDefinition":
			err = e.ApplyObject(ctx, obj)
		}
		if err != nil {
			return err
		}
	}
	shipped, err := e.optionsOf(ctx, &deployment)
	if err == nil {
		e.shippedArgs, e.managerToken = shipped.Args, shipped.Config.BearerToken
	}
	return err
}
