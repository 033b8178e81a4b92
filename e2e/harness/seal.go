// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/e2e/standin"
)

// sealPrefix is spelt out, not taken from the API: users' expressions hold it, so a change must fail the tests.
const sealPrefix = "ready.health.fluxaddons.io/"

// SealExpr returns the readyExpr that users copy from examples/, for the HelmReleaseHealth of this name.
func SealExpr(name string) (string, error) {
	path := Path("examples", "quickstart", "app.yaml")
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	var example helmv2.HelmRelease
	if err := yaml.UnmarshalStrict(text, &example); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	for _, dependency := range example.Spec.DependsOn {
		if key := sealPrefix + dependency.Name; strings.Contains(dependency.ReadyExpr, key) {
			return strings.ReplaceAll(dependency.ReadyExpr, key, sealPrefix+name), nil
		}
	}
	return "", fmt.Errorf("%s has no dependency on a seal", path)
}

// BeSealed matches a HelmRelease that a dependant would pass, by SealExpr under Flux's evaluator.
func BeSealed(healthName string) types.GomegaMatcher {
	return &matcher[*helmv2.HelmRelease]{want: "a valid seal of " + healthName, check: func(hr *helmv2.HelmRelease) (bool, string, error) {
		expression, err := SealExpr(healthName)
		if err != nil {
			return false, "", err
		}
		found := fmt.Sprintf("the annotation %q beside the conditions %v", hr.Annotations[sealPrefix+healthName], hr.Status.Conditions)
		// Flux holds a dependant when the expression cannot be evaluated, as before there is a history.
		sealed, err := standin.EvalReadyExpr(context.Background(), expression, &helmv2.HelmRelease{}, hr)
		if err != nil {
			found += ", and " + err.Error()
		}
		return sealed, found, nil
	}}
}

// HaveSealAnnotation matches a HelmRelease that carries the annotation, be it valid or void.
func HaveSealAnnotation(healthName string) types.GomegaMatcher {
	return &matcher[*helmv2.HelmRelease]{want: "the seal annotation of " + healthName, check: func(hr *helmv2.HelmRelease) (bool, string, error) {
		_, found := hr.Annotations[sealPrefix+healthName]
		return found, fmt.Sprintf("the annotations %v", hr.Annotations), nil
	}}
}

// RecordRelease watches a HelmRelease. The function that it returns gives every state from this call up to the present,
// none left out: polling would miss those that last a few milliseconds.
func (s *Scenario) RecordRelease(name string) func() []*helmv2.HelmRelease {
	s.T.Helper()
	first, err := s.GetRelease(name)()
	s.Must(err)
	watch, err := s.Client.Watch(s.T.Context(), &helmv2.HelmReleaseList{}, client.InNamespace(s.Namespace),
		client.MatchingFields{"metadata.name": name}, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: first.ResourceVersion}})
	s.Must(err)
	s.T.Cleanup(watch.Stop)

	var mu sync.Mutex
	states := []*helmv2.HelmRelease{first}
	go func() {
		for event := range watch.ResultChan() {
			if hr, ok := event.Object.(*helmv2.HelmRelease); ok {
				mu.Lock()
				states = append(states, hr)
				mu.Unlock()
			}
		}
	}()
	snapshot := func() []*helmv2.HelmRelease {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(states)
	}
	return func() []*helmv2.HelmRelease {
		s.T.Helper()
		present, err := s.GetRelease(name)()
		s.Must(err)
		s.Eventually(func() bool {
			return slices.ContainsFunc(snapshot(), func(hr *helmv2.HelmRelease) bool { return hr.ResourceVersion == present.ResourceVersion })
		}).Should(gomega.BeTrue(), "the watch on %s should reach the present", name)
		return snapshot()
	}
}
