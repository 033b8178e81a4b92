// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// row is an object's fields, its status, and a part of its message.
type row struct {
	name    string
	want    Status
	message string
	object  string
}

func checkRows(t *testing.T, typeName string, rows []row) {
	t.Helper()
	apiVersion, kind, _ := strings.Cut(typeName, " ")
	for _, r := range rows {
		t.Run(kind+"/"+r.name, func(t *testing.T) {
			v := verdictOn(t, nil, objectOf(t, apiVersion, kind, r.object))
			NewWithT(t).Expect(v).To(And(HaveField("Status", r.want), HaveField("Message", ContainSubstring(r.message))))
		})
	}
}

// conditionsOf expands "Type=Status/Reason ..." to a conditions field.
func conditionsOf(short string) string {
	var items []string
	for item := range strings.FieldsSeq(short) {
		kind, rest, _ := strings.Cut(item, "=")
		value, reason, _ := strings.Cut(rest, "/")
		items = append(items, "{type: "+kind+", status: '"+value+"', reason: '"+reason+"'}")
	}
	return "conditions: [" + strings.Join(items, ", ") + "]"
}

func statusOf(conditions string) string { return "status: {" + conditionsOf(conditions) + "}" }

// observed is an object whose status describes its generation.
func observed(spec, state string) string {
	return "metadata: {generation: 2}, spec: {" + spec + "}, status: {observedGeneration: 2, " + state + "}"
}

func TestWorkloads(t *testing.T) {
	const two = "replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2, "
	done := conditionsOf("Available=True Progressing=True/NewReplicaSetAvailable")
	checkRows(t, "apps/v1 Deployment", []row{
		{"new", InProgress, "", "metadata: {generation: 1}, spec: {replicas: 1}, status: {}"},
		{"rolled out", Current, "2 of 2", observed("replicas: 2", two+done)},
		{"edited", InProgress, "generation 3", "metadata: {generation: 3}, spec: {replicas: 2}, status: {observedGeneration: 2, " + two + done + "}"},
		{"only scaling up", Current, "2 of 3", observed("replicas: 3", "replicas: 3, updatedReplicas: 3, availableReplicas: 2, "+done)},
		{"only scaling down", Current, "", observed("replicas: 1", two+done)},
		{"scaled to zero", Current, "", observed("replicas: 0", done)},
		{"Available with no pod", InProgress, "", observed("replicas: 1", "replicas: 1, updatedReplicas: 1, "+done)},
		{"rolling", InProgress, "", observed("replicas: 2",
			"replicas: 3, updatedReplicas: 1, availableReplicas: 2, "+conditionsOf("Available=True Progressing=True/ReplicaSetUpdated"))},
		{"past its deadline", Failed, "", observed("replicas: 2", two+conditionsOf("Available=True Progressing=False/ProgressDeadlineExceeded"))},
		{"over quota", InProgress, "FailedCreate", observed("replicas: 2", conditionsOf("ReplicaFailure=True/FailedCreate"))},
		{"paused and serving", Current, "stopped: ", observed("replicas: 2, paused: true", "replicas: 2, availableReplicas: 2, "+conditionsOf("Available=True"))},
		{"Available lags", InProgress, "", observed("replicas: 4, strategy: {rollingUpdate: {maxUnavailable: 25%}}",
			"replicas: 4, updatedReplicas: 4, availableReplicas: 2, "+done)},
		{"Available to the last pod", InProgress, "", observed("replicas: 4, strategy: {rollingUpdate: {maxUnavailable: 100%}}",
			"replicas: 4, updatedReplicas: 4, availableReplicas: 1, "+done)},
		{"paused and down", InProgress, "", observed("replicas: 2, paused: true", conditionsOf("Available=False"))},
	})
	const (
		onDelete  = "replicas: 3, updateStrategy: {type: OnDelete}"
		partition = "replicas: 3, updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 2}}"
		three     = "replicas: 3, readyReplicas: 3, currentRevision: a, "
	)
	checkRows(t, "apps/v1 StatefulSet", []row{
		{"new", InProgress, "not observed", "metadata: {generation: 1}, spec: {replicas: 0}"},
		{"ready", Current, "", observed("replicas: 3", three+"currentReplicas: 3, updateRevision: a")},
		{"rolling", InProgress, "", observed("replicas: 3", three+"currentReplicas: 2, updateRevision: b")},
		{"not ready for long enough", InProgress, "available", observed("replicas: 3, minReadySeconds: 9", three+"currentReplicas: 3, updateRevision: a")},
		{"OnDelete with no pod ready", InProgress, "0 of 3", observed(onDelete, "replicas: 3")},
		{"OnDelete on an old revision", Current, "", observed(onDelete, three+"updateRevision: b")},
		{"partition reached", Current, "", observed(partition, three+"updatedReplicas: 1, updateRevision: b")},
		{"partition not reached", InProgress, "", observed(partition, three+"updateRevision: b")},
	})
	const nodes = "desiredNumberScheduled: 2, currentNumberScheduled: 2, numberReady: 2, numberAvailable: 2, "
	checkRows(t, "apps/v1 DaemonSet", []row{
		{"new", InProgress, "", "metadata: {generation: 1}, spec: {updateStrategy: {type: OnDelete}}"},
		{"ready", Current, "", observed("", nodes+"updatedNumberScheduled: 2")},
		{"rolling", InProgress, "", observed("", nodes+"updatedNumberScheduled: 1")},
		{"OnDelete", Current, "", observed("updateStrategy: {type: OnDelete}", nodes)},
	})
	checkRows(t, "v1 ReplicationController", []row{
		{"ready", Current, "", observed("replicas: 2", two)},
		{"edited", InProgress, "", "metadata: {generation: 3}, status: {observedGeneration: 2, availableReplicas: 1}"},
	})
}

func TestJobsAndPods(t *testing.T) {
	checkRows(t, "batch/v1 Job", []row{
		{"running", InProgress, "", "status: {active: 1, startTime: x}"},
		{"retrying", InProgress, "3 failed pods", "status: {active: 1, failed: 3}"},
		{"suspended", InProgress, "suspended", "spec: {suspend: true}"},
		{"complete", Current, "", statusOf("Complete=True")},
		{"failed", Failed, "BackoffLimitExceeded", statusOf("Failed=True/BackoffLimitExceeded")},
		{"about to fail", Failed, "", statusOf("FailureTarget=True")},
	})
	const ran = "lastScheduleTime: '2026-01-02T00:00:00Z'"
	checkRows(t, "batch/v1 CronJob", []row{
		{"never run", Current, "", ""},
		{"running", Current, "", "status: {active: [{name: a}], " + ran + "}"},
		{"succeeded", Current, "", "status: {lastSuccessfulTime: '2026-01-02T00:01:00Z', " + ran + "}"},
		{"failed", Failed, "last run", "status: {lastSuccessfulTime: '2026-01-01T00:01:00Z', " + ran + "}"},
		{"suspended", Current, "", "spec: {suspend: true}, status: {" + ran + "}"},
	})
	container := func(state string) string {
		return "status: {phase: Running, containerStatuses: [{name: app, image: x, " + state + "}]}"
	}
	checkRows(t, "v1 Pod", []row{
		{"ready", Current, "", "status: {phase: Running, " + conditionsOf("Ready=True") + "}"},
		{"succeeded", Current, "", "status: {phase: Succeeded}"},
		{"evicted", Failed, "Evicted", "status: {phase: Failed, reason: Evicted}"},
		{"unschedulable", InProgress, "unschedulable", statusOf("PodScheduled=False/Unschedulable")},
		{"initialising", InProgress, "init container wait is still", "status: {initContainerStatuses: [{name: wait, state: {running: {}}}]}"},
		{"not ready", InProgress, "running but not ready", container("state: {running: {}}")},
		{"backing off", Failed, "crash loop (exit code 137, OOMKilled)",
			container("state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}")},
		{"crashed again", Failed, "crash loop (exit code 1)", container("restartCount: 2, state: {terminated: {exitCode: 1}}")},
		{"no image", Failed, "cannot pull the image x", container("state: {waiting: {reason: ImagePullBackOff}}")},
		{"no Secret", Failed, "cannot start", container("state: {waiting: {reason: CreateContainerConfigError}}")},
	})
}

func TestOtherNativeKinds(t *testing.T) {
	checkRows(t, "v1 Service", []row{
		{"ClusterIP", Current, "", "spec: {type: ClusterIP}"},
		{"no address", InProgress, "no address", "spec: {type: LoadBalancer}"},
		{"an address", Current, "", "spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{hostname: a}]}}"},
	})
	checkRows(t, "networking.k8s.io/v1 Ingress", []row{{"no address", Current, "", ""}})
	checkRows(t, "gateway.networking.k8s.io/v1 Gateway", []row{{"is no native kind", InProgress, "no status", ""}})
	checkRows(t, "apiextensions.k8s.io/v1 CustomResourceDefinition", []row{
		{"fresh", InProgress, "", "status: {conditions: null}"},
		{"installing", InProgress, "", statusOf("NamesAccepted=True Established=False/Installing")},
		{"established", Current, "", statusOf("NamesAccepted=True Established=True")},
		{"a name is taken", Failed, "KindConflict", statusOf("NamesAccepted=False/KindConflict Established=True")},
	})
	checkRows(t, "apiregistration.k8s.io/v1 APIService", []row{
		{"new", InProgress, "", ""},
		{"no endpoints", InProgress, "MissingEndpoints", statusOf("Available=False/MissingEndpoints")},
		{"available", Current, "", statusOf("Available=True")},
	})
	checkRows(t, "policy/v1 PodDisruptionBudget", []row{
		{"new", InProgress, "not observed", "metadata: {generation: 1}, status: {currentHealthy: 0, desiredHealthy: 0}"},
		{"one replica", Current, "", observed("", "currentHealthy: 1, desiredHealthy: 1, expectedPods: 1")},
		{"not met", InProgress, "1 of 2", observed("", "currentHealthy: 1, desiredHealthy: 2, expectedPods: 3")},
		{"cannot count", Failed, "", statusOf("DisruptionAllowed=False/SyncFailed")},
	})
	checkRows(t, "autoscaling/v2 HorizontalPodAutoscaler", []row{
		{"no metrics", Current, "", statusOf("ScalingActive=False/FailedGetResourceMetric")},
		{"no target", Failed, "", statusOf("AbleToScale=False/FailedGetScale")},
	})
	checkRows(t, "v1 PersistentVolume", []row{
		{"new", InProgress, "", ""}, {"available", Current, "", "status: {phase: Available}"}, {"failed", Failed, "", "status: {phase: Failed}"},
	})
}

func TestClaims(t *testing.T) {
	g := NewWithT(t)
	checkRows(t, "v1 PersistentVolumeClaim", []row{{"bound", Current, "", "status: {phase: Bound}"}, {"lost", Failed, "", "status: {phase: Lost}"}})
	for object, want := range map[string]string{
		"spec: {storageClassName: fast}":                                                                   "fast",
		"spec: {storageClassName: fast}, status: {phase: Bound}":                                           "",
		"spec: {storageClassName: fast, volumeName: v}":                                                    "",
		"spec: {storageClassName: fast}, metadata: {annotations: {volume.kubernetes.io/selected-node: a}}": "",
	} {
		g.Expect(AwaitedClass(objectOf(t, "v1", "PersistentVolumeClaim", object))).To(Equal(want), object)
	}
	pending := verdictOn(t, nil, objectOf(t, "v1", "PersistentVolumeClaim", "status: {phase: Pending}"))
	g.Expect(WithClass(pending, "fast", true, true).Status).To(Equal(Current))
	g.Expect(WithClass(pending, "fast", true, false).Status).To(Equal(InProgress))
	g.Expect(WithClass(pending, "fast", false, false)).To(Equal(Verdict{Status: Failed, Message: "the StorageClass fast does not exist", Rule: RuleBuiltin}))
	g.Expect(WithClass(Verdict{Status: InProgress, Rule: RuleSpec}, "fast", true, true).Status).To(Equal(InProgress))
}
