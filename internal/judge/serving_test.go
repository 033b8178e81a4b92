// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package judge

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

// web is a Deployment that has rolled out, with some of its replicas ready.
func (r *rig) web(ready, wanted int, image string) *Object {
	return r.seen(fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web},
		spec: {replicas: %d, selector: {matchLabels: {app: web}}, template: {spec: {containers: [{image: %s}]}}},
		status: {replicas: %[1]d, updatedReplicas: %[1]d, readyReplicas: %[3]d, availableReplicas: %[3]d,
			conditions: [{type: Available, status: %q}, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]}}`,
		wanted, image, ready, map[bool]string{true: "True", false: "False"}[ready == wanted]))
}

// crashing gives a workload a Pod that has a crash loop in a list of containers.
func (r *rig) crashing(o *Object, list string) *Object {
	pod := PodOf(r.parse(`{apiVersion: v1, kind: Pod, metadata: {name: web-1}, status: {phase: Running, ` + list + `: [
		{name: web, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}}]}}`))
	o.Tree = &Node{Ref: o.Ref, Children: []*Node{{Pod: &pod}}}
	return o
}

func TestScaling(t *testing.T) {
	table(t, map[string]func(*rig){
		"a scale-up is healthy, and then serves": func(r *rig) {
			r.expect("healthy", r.web(1, 1, "a"))
			r.expect("healthy", r.web(1, 9, "a"))
			r.restart()
			r.wait(scalingFor)
			r.expect("InProgress serving", r.web(1, 9, "a"))
			r.expect("InProgress", r.web(0, 9, "a"))
		},
		"a loss of replicas is none": func(r *rig) {
			r.expect("healthy", r.web(3, 3, "a"))
			r.expect("InProgress serving", r.web(2, 3, "a"))
			r.expect("InProgress", r.web(1, 3, "a"))
		},
		"old Pods do not vouch for a new revision": func(r *rig) {
			r.expect("healthy", r.web(1, 1, "a"))
			r.settle(2)
			r.expect("InProgress", r.web(1, 9, "a"))
		},
	})
}

func TestCrashLoops(t *testing.T) {
	const main = "containerStatuses"
	table(t, map[string]func(*rig){
		"a blip is no recovery": func(r *rig) {
			for range 5 {
				r.expect("InProgress stuck", r.crashing(r.web(0, 1, "a"), main))
				r.wait(12 * time.Second)
				r.expect("InProgress stuck", r.web(1, 1, "a"))
				r.wait(2 * time.Second)
			}
			r.Expect(r.report.Expires).To(Equal(r.now.Add(28 * time.Second)))
			r.wait(28 * time.Second)
			r.expect("healthy", r.web(1, 1, "a"))
			r.Expect(r.report.Kept.CrashLoops).To(BeEmpty())
		},
		"nor is one of half the Pods": func(r *rig) {
			r.expect("InProgress stuck", r.crashing(r.web(0, 2, "a"), main))
			r.expect("InProgress stuck", r.crashing(r.web(1, 2, "a"), main))
			r.wait(recoverAfter)
			r.expect("InProgress serving", r.crashing(r.web(1, 2, "a"), main))
		},
		"a workload that never stopped serving goes on": func(r *rig) {
			r.expect("InProgress serving", r.crashing(r.web(2, 3, "a"), main))
			r.expect("InProgress serving", r.web(3, 3, "a"))
		},
		"time in which nobody watched does not count": func(r *rig) {
			r.pass(r.crashing(r.web(0, 1, "a"), main))
			r.pass(r.web(1, 1, "a"))
			r.wait(time.Hour)
			r.restart()
			r.expect("InProgress stuck", r.web(1, 1, "a"))
		},
		"an upgrade that keeps the Pods keeps the hold": func(r *rig) {
			r.pass(r.crashing(r.web(0, 1, "a"), main))
			r.settle(2)
			r.expect("InProgress stuck", r.web(1, 1, "a"))
		},
		"new Pods start afresh": func(r *rig) {
			r.pass(r.crashing(r.web(0, 1, "a"), main))
			r.expect("healthy", r.web(1, 1, "b"))
		},
		"an init container that waits by crashing holds nothing back": func(r *rig) {
			r.pass(r.crashing(r.web(0, 1, "a"), "initContainerStatuses"))
			r.expect("healthy", r.web(1, 1, "a"))
		},
	})
}

func TestNestedGates(t *testing.T) {
	const value = "digest@2030-01-01T00:00:00Z"
	for name, tc := range map[string]struct{ name, metadata, ready, want string }{
		"ungated":        {"child", "labels: {}", "True", "healthy"},
		"not judged yet": {"child", "labels: {health.fluxaddons.io/enabled: 'true'}", "True", "InProgress"},
		"sealed":         {"child", "annotations: {health.fluxaddons.io/gated: x, ready.health.fluxaddons.io/child: " + value + "}", "True", "healthy"},
		"a void seal":    {"child", "annotations: {health.fluxaddons.io/gated: x, ready.health.fluxaddons.io/child: old}", "True", "InProgress"},
		"at fault":       {"child", "annotations: {health.fluxaddons.io/gated: x, failed.health.fluxaddons.io/child: " + value + "}", "True", "Failed"},
		"upgrading":      {"child", "annotations: {health.fluxaddons.io/gated: x}", "Unknown", "InProgress"},
		"itself":         {"app", "annotations: {health.fluxaddons.io/gated: x}", "True", "healthy"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "")
			r.expect(tc.want, r.seen(fmt.Sprintf(`{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: %s, generation: 1, %s},
				status: {observedGeneration: 1, history: [{digest: digest, status: deployed}],
					conditions: [{type: Ready, status: %q, lastTransitionTime: "2030-01-01T00:00:00Z"}]}}`, tc.name, tc.metadata, tc.ready)))
		})
	}
}

func TestCanaries(t *testing.T) {
	old, next := &health.Template{Fingerprint: 1, Images: "a"}, &health.Template{Fingerprint: 2, Images: "b", Written: second(101)}
	tweaked := &health.Template{Fingerprint: 3, Images: "a", Written: second(101)}
	for name, tc := range map[string]struct {
		target CanaryTarget
		after  time.Duration
		want   string
	}{
		"an upgrade that starts no canary":     {CanaryTarget{Target: old, Primary: old}, 0, "healthy"},
		"a new image, before Flagger's tick":   {CanaryTarget{Target: next, Primary: old}, 0, "InProgress"},
		"however long Flagger takes":           {CanaryTarget{Target: next, Primary: old}, time.Hour, "InProgress"},
		"a changed ConfigMap":                  {CanaryTarget{Target: old, Primary: old, ConfigChanged: true}, 0, "InProgress"},
		"a difference that Flagger let go by":  {CanaryTarget{Target: tweaked, Primary: old}, time.Hour, "healthy"},
		"a target that cannot be read, so far": {CanaryTarget{}, 0, "InProgress"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "")
			r.wait(tc.after)
			o := r.seen(`{apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {name: web}, spec: {targetRef: {name: web}},
				status: {phase: Succeeded, lastTransitionTime: "2020-01-01T00:00:00Z", conditions: [{type: Promoted, status: "True"}]}}`)
			o.Canary = &tc.target
			r.expect(tc.want, o)
		})
	}
}
