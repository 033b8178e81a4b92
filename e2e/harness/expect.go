// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"fmt"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	"github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// Get returns a function, for Eventually and Consistently, that reads an object from the API server.
func (s *Scenario) Get(obj *unstructured.Unstructured) func() (*unstructured.Unstructured, error) {
	return func() (*unstructured.Unstructured, error) {
		live := Object(obj.GetAPIVersion(), obj.GetKind(), obj.GetNamespace(), obj.GetName())
		return live, s.Client.Get(s.T.Context(), client.ObjectKeyFromObject(live), live)
	}
}

// GetRelease is Get for a typed HelmRelease.
func (s *Scenario) GetRelease(name string) func() (*helmv2.HelmRelease, error) {
	return func() (*helmv2.HelmRelease, error) {
		hr := &helmv2.HelmRelease{}
		return hr, s.Client.Get(s.T.Context(), client.ObjectKey{Namespace: s.Namespace, Name: name}, hr)
	}
}

// GetHealth is Get for a typed HelmReleaseHealth.
func (s *Scenario) GetHealth(name string) func() (*v1alpha1.HelmReleaseHealth, error) {
	return func() (*v1alpha1.HelmReleaseHealth, error) {
		health := &v1alpha1.HelmReleaseHealth{}
		return health, s.Client.Get(s.T.Context(), client.ObjectKey{Namespace: s.Namespace, Name: name}, health)
	}
}

// Exists returns a function, for Eventually and Consistently, that tells whether an object exists.
func (s *Scenario) Exists(obj client.Object) func() (bool, error) {
	return func() (bool, error) {
		err := s.Client.Get(s.T.Context(), client.ObjectKeyFromObject(obj), obj)
		return err == nil, client.IgnoreNotFound(err)
	}
}

// await polls until the matcher passes and returns the value that passed.
func await[T any](s *Scenario, get func() (T, error), matcher types.GomegaMatcher) T {
	s.T.Helper()
	var last T
	s.Eventually(func() (_ T, err error) {
		last, err = get()
		return last, err
	}).Should(matcher)
	return last
}

// ExpectHealth waits until a HelmReleaseHealth passes all the matchers at once, and returns it.
func (s *Scenario) ExpectHealth(name string, matchers ...types.GomegaMatcher) *v1alpha1.HelmReleaseHealth {
	s.T.Helper()
	return await(s, s.GetHealth(name), gomega.And(matchers...))
}

// ExpectRelease waits until a HelmRelease passes all the matchers at once, and returns it.
func (s *Scenario) ExpectRelease(name string, matchers ...types.GomegaMatcher) *helmv2.HelmRelease {
	s.T.Helper()
	return await(s, s.GetRelease(name), gomega.And(matchers...))
}

// ExpectOpen waits until a HelmReleaseHealth is Ready and the release of the same name has its valid seal.
func (s *Scenario) ExpectOpen(name string) *v1alpha1.HelmReleaseHealth {
	s.T.Helper()
	health := s.ExpectHealth(name, BeReady())
	s.ExpectRelease(name, BeSealed(name))
	return health
}

// ExpectClosed waits until a HelmReleaseHealth is not Ready for the reason, with a message that has all the parts,
// and the release of the same name has no seal annotation of it.
func (s *Scenario) ExpectClosed(name, reason string, messageParts ...string) *v1alpha1.HelmReleaseHealth {
	s.T.Helper()
	health := s.ExpectHealth(name, BeNotReady(reason, messageParts...))
	s.ExpectRelease(name, gomega.Not(HaveSealAnnotation(name)))
	return health
}

// ExpectInstalled waits until Flux has finished with the first revision of a release, or a later one, and calls it Ready.
func (s *Scenario) ExpectInstalled(name string) *helmv2.HelmRelease {
	s.T.Helper()
	return s.ExpectRelease(name, BeReady(), HaveRevision(0))
}

// ExpectHeld makes Flux look at a release's dependencies now, and expects it to be waiting, never installed.
func (s *Scenario) ExpectHeld(name string) {
	s.T.Helper()
	s.Reconcile(s.ReleaseRef(name))
	hr := s.ExpectRelease(name, BeNotReady(helmv2.DependencyNotReadyReason))
	s.Expect(hr.Status.History).To(gomega.BeEmpty(), "%s should not have been installed", name)
}

// BeReady matches any object that is Ready for its generation.
func BeReady() types.GomegaMatcher {
	return HaveCondition(meta.ReadyCondition, metav1.ConditionTrue, "")
}

// BeNotReady matches Ready=False; see HaveCondition.
func BeNotReady(reason string, messageParts ...string) types.GomegaMatcher {
	return HaveCondition(meta.ReadyCondition, metav1.ConditionFalse, reason, messageParts...)
}

// BeHealthy matches Healthy=True.
func BeHealthy() types.GomegaMatcher {
	return HaveCondition(v1alpha1.HealthyCondition, metav1.ConditionTrue, "")
}

// BeUnhealthy matches Healthy=False; see HaveCondition.
func BeUnhealthy(reason string, messageParts ...string) types.GomegaMatcher {
	return HaveCondition(v1alpha1.HealthyCondition, metav1.ConditionFalse, reason, messageParts...)
}

// HaveCondition matches an object, typed or not, with this condition for its generation. An empty reason matches any,
// and the message must contain all the parts.
func HaveCondition(kind string, status metav1.ConditionStatus, reason string, messageParts ...string) types.GomegaMatcher {
	want := fmt.Sprintf("%s=%s with reason %q and message parts %q", kind, status, reason, messageParts)
	return &matcher[client.Object]{want: want, check: func(obj client.Object) (bool, string, error) {
		conditions, err := conditionsOf(obj)
		c := apimeta.FindStatusCondition(conditions, kind)
		if c == nil {
			return false, "no such condition", err
		}
		ok := c.Status == status && (reason == "" || c.Reason == reason) && c.ObservedGeneration == obj.GetGeneration()
		for _, part := range messageParts {
			ok = ok && strings.Contains(c.Message, part)
		}
		return ok, fmt.Sprintf("%s, %s: %q, for generation %d of %d", c.Status, c.Reason, c.Message, c.ObservedGeneration, obj.GetGeneration()), nil
	}}
}

// HaveRevision matches a HelmRelease whose status is complete for its generation and has this Helm revision at the
// head of its history. With 0 any revision will do.
func HaveRevision(version int) types.GomegaMatcher {
	return &matcher[*helmv2.HelmRelease]{want: fmt.Sprintf("revision %d", version), check: func(hr *helmv2.HelmRelease) (bool, string, error) {
		if len(hr.Status.History) == 0 {
			return false, "no history", nil
		}
		head := hr.Status.History[0].Version
		ok := (version == 0 || head == version) && hr.Status.ObservedGeneration == hr.Generation
		return ok, fmt.Sprintf("revision %d, for generation %d of %d", head, hr.Status.ObservedGeneration, hr.Generation), nil
	}}
}

func conditionsOf(obj client.Object) ([]metav1.Condition, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	if err != nil {
		return nil, err
	}
	var view struct {
		Status struct {
			Conditions []metav1.Condition `json:"conditions"`
		} `json:"status"`
	}
	err = runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &view)
	return view.Status.Conditions, err
}

// matcher reports in one line what it wanted and found, where Gomega's own would print the whole object.
type matcher[T client.Object] struct {
	want  string
	check func(T) (ok bool, found string, err error)

	name, found string
}

func (m *matcher[T]) Match(actual any) (ok bool, err error) {
	obj, isT := actual.(T)
	if !isT {
		return false, fmt.Errorf("cannot look for %s in a %T", m.want, actual)
	}
	m.name = obj.GetName()
	ok, m.found, err = m.check(obj)
	return ok, err
}

func (m *matcher[T]) FailureMessage(any) string {
	return fmt.Sprintf("Expected %s to have %s\nFound %s", m.name, m.want, m.found)
}

func (m *matcher[T]) NegatedFailureMessage(any) string {
	return fmt.Sprintf("Expected %s not to have %s\nFound %s", m.name, m.want, m.found)
}
