// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// sealObserver records every state of a namespace's HelmReleases and Databases. It shares no code with the manager,
// and no knowledge with the test that changes them.
type sealObserver struct {
	s                   *harness.Scenario
	releases, databases func() []*unstructured.Unstructured
}

func observeSeals(s *harness.Scenario) sealObserver {
	return sealObserver{s, recordAcrossRestarts(s, s.ReleaseRef("")), recordAcrossRestarts(s, s.Database(""))}
}

// recordAcrossRestarts watches a kind, resuming where it was cut off. The function that it returns gives all the
// states up to the present.
func recordAcrossRestarts(s *harness.Scenario, kind *unstructured.Unstructured) func() []*unstructured.Unstructured {
	newList := func() *unstructured.UnstructuredList {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(kind.GroupVersionKind())
		return list
	}
	present := func() *unstructured.UnstructuredList {
		list := newList()
		s.Must(s.Client.List(s.T.Context(), list, client.InNamespace(s.Namespace)))
		return list
	}
	var (
		mu     sync.Mutex
		states []*unstructured.Unstructured
	)
	go func(ctx context.Context, from string) {
		for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
			events, err := s.Client.Watch(ctx, newList(), client.InNamespace(s.Namespace), &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: from}})
			if err != nil {
				continue
			}
			for event := range events.ResultChan() {
				if object, ok := event.Object.(*unstructured.Unstructured); ok && event.Type != watch.Error {
					from = object.GetResourceVersion()
					mu.Lock()
					states = append(states, object)
					mu.Unlock()
				}
			}
		}
	}(s.T.Context(), present().GetResourceVersion())

	snapshot := func() []*unstructured.Unstructured {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(states)
	}
	return func() []*unstructured.Unstructured {
		for _, latest := range present().Items {
			s.Eventually(func() bool {
				return slices.ContainsFunc(snapshot(), func(o *unstructured.Unstructured) bool { return o.GetResourceVersion() == latest.GetResourceVersion() })
			}).Should(BeTrue(), "the observer should reach the present")
		}
		return snapshot()
	}
}

// verify fails unless each seal was written after its revision's Database was first Running. One etcd holds both
// kinds, so their resourceVersions give the order. It counts the seals, and the revisions that were never healthy.
func (o sealObserver) verify() (seals, neverHealthy int) {
	s := o.s
	text := func(object map[string]any, path ...string) string {
		value, _, _ := unstructured.NestedString(object, path...)
		return value
	}
	order := func(object *unstructured.Unstructured) int {
		n, err := strconv.Atoi(object.GetResourceVersion())
		s.Must(err)
		return n
	}

	releases, healthyAt := o.releases(), map[string]int{}
	for _, db := range o.databases() {
		observed, _, _ := unstructured.NestedInt64(db.Object, "status", "observedGeneration")
		revision := db.GetName() + "@" + text(db.Object, "spec", "version")
		if text(db.Object, "status", "phase") == "Running" && observed == db.GetGeneration() && healthyAt[revision] == 0 {
			healthyAt[revision] = order(db)
		}
	}

	revisionOf, unhealthy, last := map[string]string{}, map[string]bool{}, map[string]string{}
	for _, hr := range releases {
		history, _, _ := unstructured.NestedSlice(hr.Object, "status", "history")
		for _, entry := range history {
			snapshot, _ := entry.(map[string]any)
			revision := hr.GetName() + "@" + text(snapshot, "chartVersion")
			if revisionOf[text(snapshot, "digest")] = revision; healthyAt[revision] == 0 {
				unhealthy[revision] = true
			}
		}
		seal := hr.GetAnnotations()["ready.health.fluxaddons.io/"+hr.GetName()]
		if seal != "" && seal != last[hr.GetName()] {
			seals++
			digest, _, _ := strings.Cut(seal, "@")
			s.Expect(healthyAt[revisionOf[digest]]).To(And(BeNumerically(">", 0), BeNumerically("<", order(hr))),
				"%s was sealed with %s before it was ever healthy", revisionOf[digest], seal)
		}
		last[hr.GetName()] = seal
	}
	return seals, len(unhealthy)
}
