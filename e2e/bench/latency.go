// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/fleet"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// pause separates two timed changes, so that neither waits behind the other's seal or Events.
const pause = 25 * time.Millisecond

type timings []time.Duration

// at returns a percentile in milliseconds.
func (t timings) at(percentile int) float64 {
	return slices.Sorted(slices.Values(t))[(len(t)-1)*percentile/100].Seconds() * 1000
}

// gateWatch notes when watches show an awaited Ready condition, and the removal of that gate's seal.
type gateWatch struct {
	mu       sync.Mutex
	key      client.ObjectKey
	ready    bool
	seen     chan time.Time
	unsealed time.Time
}

// flipped is how long Ready took to follow a failure and a recovery, and the seal to go.
type flipped struct {
	ready    timings
	unsealed time.Duration
}

func floorKey() client.ObjectKey { return client.ObjectKey{Namespace: "floor", Name: "floor"} }

// startFloor starts the floor: a relay that watches one kind and answers each change with one status write.
func (b *bench) startFloor(ctx context.Context) error {
	key := floorKey()
	hrh := &v1alpha1.HelmReleaseHealth{
		ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name, Labels: map[string]string{harness.ShardLabel: "floor"}},
		Spec:       v1alpha1.HelmReleaseHealthSpec{HelmReleaseRef: v1alpha1.HelmReleaseReference{Name: key.Name}},
	}
	err := errors.Join(b.Namespace(ctx, key.Namespace), b.Client.Create(ctx, hrh),
		b.Create(ctx, fleet.Objects(key, harness.DatabaseAPIVersion, "Database", 1, fleet.Running)[0]))
	if err != nil {
		return err
	}
	databases, err := b.Client.Watch(ctx,
		&unstructured.UnstructuredList{Object: map[string]any{"apiVersion": harness.DatabaseAPIVersion, "kind": "DatabaseList"}},
		client.InNamespace(key.Namespace))
	if err != nil {
		return err
	}
	go func() {
		for event := range databases.ResultChan() {
			if database, ok := event.Object.(*unstructured.Unstructured); ok {
				phase, _, _ := unstructured.NestedString(database.Object, "status", "phase")
				hrh.Status = plainStatus(phase == "Running")
				// A failed write shows as a change that is never seen.
				_ = b.Client.Status().Update(ctx, hrh)
			}
		}
	}()

	b.gates = &gateWatch{}
	gates, err := b.Client.Watch(ctx, &v1alpha1.HelmReleaseHealthList{})
	if err != nil {
		return err
	}
	go func() {
		for event := range gates.ResultChan() {
			if hrh, ok := event.Object.(*v1alpha1.HelmReleaseHealth); ok {
				b.gates.show(hrh)
			}
		}
	}()
	releases, err := b.Client.Watch(ctx, fleet.ReleaseMetadata())
	if err != nil {
		return err
	}
	go func() {
		for event := range releases.ResultChan() {
			if hr, ok := event.Object.(*metav1.PartialObjectMetadata); ok {
				b.gates.showRelease(hr)
			}
		}
	}()
	time.Sleep(3 * time.Second)
	return nil
}

func (w *gateWatch) showRelease(hr *metav1.PartialObjectMetadata) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.key == client.ObjectKeyFromObject(hr) && w.unsealed.IsZero() && hr.Annotations[v1alpha1.SealAnnotationPrefix+hr.Name] == "" {
		w.unsealed = time.Now()
	}
}

func (w *gateWatch) show(hrh *v1alpha1.HelmReleaseHealth) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.seen != nil && w.key == client.ObjectKeyFromObject(hrh) && w.ready == fleet.IsReady(hrh) {
		w.seen <- time.Now()
		w.seen = nil
	}
}

// flip fails an object and mends it. Each time runs from the API server's answer to the write until Ready follows.
func (b *bench) flip(ctx context.Context, kind string, key client.ObjectKey) (took flipped, err error) {
	for _, phase := range []string{"Failed", "Running"} {
		seen := make(chan time.Time, 1)
		b.gates.mu.Lock()
		b.gates.key, b.gates.ready, b.gates.seen, b.gates.unsealed = key, phase == "Running", seen, time.Time{}
		b.gates.mu.Unlock()
		if err := b.SetPhase(ctx, kind, key, phase); err != nil {
			return took, err
		}
		written := time.Now()
		select {
		case at := <-seen:
			took.ready = append(took.ready, at.Sub(written))
		case <-time.After(time.Minute):
			return took, fmt.Errorf("%s did not follow its %s to %s", key, kind, phase)
		}
		time.Sleep(pause)
		if phase == "Failed" {
			b.gates.mu.Lock()
			took.unsealed = b.gates.unsealed.Sub(written)
			b.gates.mu.Unlock()
		}
	}
	return took, nil
}

// compare alternates between the floor and the first few releases, so both meet the same load. It leaves out release 0.
func (b *bench) compare(ctx context.Context, measure, kind string, releases int, hasTarget bool) error {
	var ours, floor, unsealed timings
	for i := range b.samples / 2 {
		relayed, err := b.flip(ctx, "Database", floorKey())
		if err != nil {
			return err
		}
		judged, err := b.flip(ctx, kind, fleet.Key(1+i*7%(releases-1)))
		if err != nil {
			return err
		}
		floor, ours, unsealed = append(floor, relayed.ready...), append(ours, judged.ready...), append(unsealed, judged.unsealed)
	}
	if ratio := unsealed.at(50) / floor.at(50); hasTarget {
		b.row("Object change to the seal's removal, p50", "1.5×", ratio <= 1.5, "%.1f ms; floor %.1f ms: %.1f×", unsealed.at(50), floor.at(50), ratio)
	}
	for _, p := range []struct {
		percentile int
		limit      float64
	}{{50, 2.5}, {99, 5}} {
		ratio := ours.at(p.percentile) / floor.at(p.percentile)
		b.row(fmt.Sprintf("%s, p%d", measure, p.percentile), map[bool]string{true: fmt.Sprint(p.limit, "×")}[hasTarget], ratio <= p.limit,
			"%.1f ms; floor %.1f ms: %.1f×", ours.at(p.percentile), floor.at(p.percentile), ratio)
	}
	return nil
}

func (b *bench) latency(ctx context.Context) error {
	before, err := b.Metric(ctx, cpuSeconds)
	if err := errors.Join(err, b.compare(ctx, "Object change to Ready change", "Database", b.Size, true)); err != nil {
		return err
	}
	resident, err := b.processStatus("VmRSS:")
	b.row("Resident memory straight after those changes", "150 MiB", resident <= 150, "%.0f MiB", resident)
	after, scrapeErr := b.Metric(ctx, cpuSeconds)
	b.row("CPU for each of those changes", "", true, "%.0f ms", 1000*(after-before)/float64(b.samples))
	return errors.Join(err, scrapeErr)
}
