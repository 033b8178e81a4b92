// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/health"
)

// ValidateSelectors finds the faults of a spec that its schema cannot.
func ValidateSelectors(spec *v1alpha1.HelmReleaseHealthSpec) *Problem {
	invalid := func(field string, i int, err error) *Problem {
		return problemf(v1alpha1.InvalidSpecReason, "spec.%s[%d]: %v", field, i, err)
	}
	for i, s := range spec.Exclude {
		if _, err := labelSelector(s.LabelSelector); err != nil {
			return invalid("exclude", i, err)
		}
	}
	for i, s := range spec.Include {
		if _, err := labelSelector(s.LabelSelector); err != nil {
			return invalid("include", i, err)
		}
		if gv, err := schema.ParseGroupVersion(s.APIVersion); err != nil || gv.Group != health.GroupOf(s.APIVersion) {
			return invalid("include", i, fmt.Errorf("apiVersion %q is not GROUP/VERSION", s.APIVersion))
		}
	}
	return nil
}

func labelSelector(s *metav1.LabelSelector) (labels.Selector, error) {
	if s == nil {
		return labels.Everything(), nil
	}
	return metav1.LabelSelectorAsSelector(s)
}

// exclusions is spec.exclude, parsed. It never changes, so observers can be
// compared by the pointer.
type exclusions struct {
	spec   []v1alpha1.ExcludeSelector
	labels []labels.Selector
}

func (e *exclusions) update(spec []v1alpha1.ExcludeSelector) (*exclusions, error) {
	if e != nil && equality.Semantic.DeepEqual(e.spec, spec) {
		return e, nil
	}
	e = &exclusions{spec: spec}
	for _, s := range spec {
		selector, err := labelSelector(s.LabelSelector)
		if err != nil {
			return nil, problemf(v1alpha1.InvalidSpecReason, "spec.exclude: %v", err)
		}
		e.labels = append(e.labels, selector)
	}
	return e, nil
}

// byLabel returns nil unless a selector needs the objects' labels.
func (e *exclusions) byLabel() *exclusions {
	if slices.ContainsFunc(e.spec, func(s v1alpha1.ExcludeSelector) bool { return s.LabelSelector != nil }) {
		return e
	}
	return nil
}

// match tries the selectors that need no labels.
func (e *exclusions) match(ref health.Ref, namespaceKnown bool) bool {
	return slices.ContainsFunc(e.spec, func(s v1alpha1.ExcludeSelector) bool {
		return s.LabelSelector == nil && (namespaceKnown || s.Namespace == "") && matches(s, ref)
	})
}

func (e *exclusions) matchLabels(ref health.Ref, set labels.Set) bool {
	for i, s := range e.spec {
		if s.LabelSelector != nil && matches(s, ref) && e.labels[i].Matches(set) {
			return true
		}
	}
	return false
}

func matches(s v1alpha1.ExcludeSelector, ref health.Ref) bool {
	return s != v1alpha1.ExcludeSelector{} &&
		(s.APIVersion == "" || health.GroupOf(s.APIVersion) == ref.Group) && (s.Kind == "" || s.Kind == ref.Kind) &&
		(s.Namespace == "" || s.Namespace == ref.Namespace) && (s.Name == "" || s.Name == ref.Name)
}
