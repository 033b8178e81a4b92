// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import "cmp"

func judgePod(obj fields) Verdict {
	phase, cause := obj.text("status", "phase"), podCause(obj)
	switch {
	case phase == "Succeeded":
		return verdictf(Current, "completed")
	case phase == "Failed":
		return verdictf(Failed, "%s", cmp.Or(cause.Text(), statusText(obj.object("status")), "phase is Failed"))
	case phase == "Running" && obj.condition("Ready").isTrue():
		return verdictf(Current, "ready")
	case cause.Fault():
		return Verdict{Status: Failed, Cause: cause.Kind, Message: cause.Text()}
	}
	return Verdict{Status: InProgress, Cause: cause.Kind, Message: cmp.Or(cause.Text(), "not ready yet")}
}

// podCause returns the first fault among a Pod's containers, or else the first wait.
func podCause(pod fields) (first Cause) {
	if c := pod.condition("PodScheduled"); c.isFalse() {
		return Cause{Kind: Unschedulable, Detail: Clean(c.describe())}
	}
	for _, list := range []string{"initContainerStatuses", "containerStatuses"} {
		for _, container := range pod.list("status", list) {
			cause := containerCause(container, list == "initContainerStatuses")
			if cause.Fault() {
				return cause
			}
			first = cmp.Or(first, cause)
		}
	}
	return first
}

func containerCause(container fields, init bool) Cause {
	c := Cause{Container: container.text("name"), Init: init}
	waiting, ended := container.object("state", "waiting"), container.object("state", "terminated")
	switch reason := waiting.text("reason"); {
	case container.flag("ready"):
		return Cause{}
	case reason == "CrashLoopBackOff":
		last := container.object("lastState", "terminated")
		return c.AsCrashLoop(last.number("exitCode"), last.text("reason"))
	case reason == "ErrImagePull", reason == "ImagePullBackOff", reason == "InvalidImageName", reason == "ErrImageNeverPull":
		c.Kind, c.Detail = FailedPull, Clean(container.text("image"))
	case soundsFailed(reason):
		c.Kind, c.Detail = CannotStart, Clean(cmp.Or(waiting.text("message"), reason))
	case ended.number("exitCode") != 0 && container.number("restartCount") > 0:
		return c.AsCrashLoop(ended.number("exitCode"), ended.text("reason"))
	case ended.number("exitCode") != 0:
		c.Kind, c.Detail = Exited, exit(ended.number("exitCode"), ended.text("reason"))
	case container.get("state", "running") != nil:
		c.Kind = Running
	default:
		return Cause{}
	}
	return c
}
