// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import "time"

func judgeDeployment(obj fields) Verdict {
	want := obj.numberOr(1, "spec", "replicas")
	available := obj.number("status", "availableReplicas")
	serving := obj.condition("Available").isTrue() && (available > 0 || want == 0)
	rolledOut := obj.condition("Progressing").reason == "NewReplicaSetAvailable" &&
		obj.number("status", "updatedReplicas") == obj.number("status", "replicas")
	if serving && (rolledOut || obj.flag("spec", "paused")) {
		return verdictf(Current, "%d of %d replicas are available", available, want)
	}
	v := kstatus(obj)
	if c := obj.condition("ReplicaFailure"); v.Status != Current && c.isTrue() {
		v.Message = c.describe()
	}
	return v
}

func judgeStatefulSet(obj fields) Verdict {
	want := obj.numberOr(1, "spec", "replicas")
	if obj.number("metadata", "generation") > 0 && obj.get("status", "observedGeneration") == nil {
		return verdictf(InProgress, "not observed by its controller yet")
	}
	ready := counted(obj.number("status", "readyReplicas"), want, "replicas are ready")
	if ready.Status != Current || obj.text("spec", "updateStrategy", "type") == "OnDelete" {
		return ready
	}
	if obj.number("spec", "minReadySeconds") > 0 {
		if v := counted(obj.number("status", "availableReplicas"), want, "replicas are available"); v.Status != Current {
			return v
		}
	}
	return kstatus(obj)
}

func judgeDaemonSet(obj fields) Verdict {
	if obj.text("spec", "updateStrategy", "type") == "OnDelete" && obj.get("status", "observedGeneration") != nil {
		return counted(obj.number("status", "numberAvailable"), obj.number("status", "desiredNumberScheduled"), "pods are available")
	}
	return kstatus(obj)
}

func judgeReplicationController(obj fields) Verdict {
	return counted(obj.number("status", "availableReplicas"), obj.numberOr(1, "spec", "replicas"), "replicas are available")
}

func judgeJob(obj fields) Verdict {
	// FailureTarget comes while the pods are still terminating, and is as final.
	for _, kind := range []string{"Failed", "FailureTarget"} {
		if c := obj.condition(kind); c.isTrue() {
			return verdictf(Failed, "%s", c.describe())
		}
	}
	switch failed := obj.number("status", "failed"); {
	case obj.condition("Complete").isTrue():
		return verdictf(Current, "completed")
	case obj.flag("spec", "suspend"):
		return verdictf(InProgress, "suspended before it completed")
	case failed > 0:
		return verdictf(InProgress, "not complete after %d failed pods", failed)
	}
	return verdictf(InProgress, "not complete yet")
}

// judgeCronJob fails a schedule whose last run ended without success. A run
// under way is normal work and does not block.
func judgeCronJob(obj fields) Verdict {
	if obj.flag("spec", "suspend") || len(obj.list("status", "active")) > 0 {
		return Verdict{Status: Current}
	}
	scheduled, err := time.Parse(time.RFC3339, obj.text("status", "lastScheduleTime"))
	if err != nil {
		return Verdict{Status: Current}
	}
	succeeded, err := time.Parse(time.RFC3339, obj.text("status", "lastSuccessfulTime"))
	if err != nil || succeeded.Before(scheduled) {
		return verdictf(Failed, "its last run did not succeed")
	}
	return Verdict{Status: Current}
}
