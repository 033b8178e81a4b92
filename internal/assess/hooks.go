// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package assess

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

// judgeHook combines what Helm recorded of a hook, which outlives it, with the
// verdict on its object.
func (p *pass) judgeHook(t *target) health.Verdict {
	v, exists := t.verdict, t.seen.Value != nil && t.verdict.Status != health.Terminating
	say := func(s health.Status, format string, args ...any) health.Verdict {
		return health.Verdict{Status: s, Rule: v.Rule, Message: health.Clean(t.hook.Event + " hook " + fmt.Sprintf(format, args...))}
	}
	switch phase := t.hook.Phase; {
	case phase == "":
		return say(health.InProgress, "has not started")
	case phase == "Succeeded" && exists:
		return v
	case phase == "Succeeded":
		return say(health.Current, "succeeded and was deleted")
	case exists && v.Status == health.Failed:
		return say(health.Failed, "failed: %s", v.Message)
	case phase == "Failed":
		return say(health.Failed, "failed: %s", cmp.Or(p.record.Description, "Helm recorded no cause"))
	case p.acting() && !mayHaveEnded(t):
		return say(health.InProgress, "is running")
	case p.acting() && !exists:
		return say(health.InProgress, "is gone, and Helm has not recorded its outcome yet")
	case exists:
		return v
	}
	return say(health.Unknown, "is gone, and Helm recorded no outcome")
}

// mayHaveEnded sees through the phase of an action's last pre- hook, which stays
// Running in the record for as long as Helm then waits for the release.
func mayHaveEnded(t *target) bool {
	o := t.seen.Value
	return t.hook.Phase == "Running" && strings.HasPrefix(t.hook.Event, "pre-") &&
		(o == nil || o.verdict.Status == health.Current || o.verdict.Status == health.Terminating || !runsToCompletion(t.Ref))
}

// runsToCompletion reports whether Helm waits for a hook of this kind.
func runsToCompletion(ref health.Ref) bool {
	return inventory.IsJob(ref) || ref.Group == "" && ref.Kind == "Pod"
}

func (p *pass) hooksDisabled(h inventory.Hook) bool {
	switch _, action, _ := strings.Cut(h.Event, "-"); action {
	case "install":
		return p.Release.GetInstall().DisableHooks
	case "upgrade":
		return p.Release.GetUpgrade().DisableHooks
	}
	return p.Release.GetRollback().DisableHooks
}

// deadlock recognises the two ways in which Helm waits for something that
// cannot happen until it stops waiting.
func (p *pass) deadlock(judged []*target) string {
	if p.settled || p.record == nil || p.record.Status == "deployed" {
		return ""
	}
	action, waits := "upgrade", !p.Release.GetUpgrade().DisableWait
	if p.record.Status == "pending-install" || p.record.Version == 1 {
		action, waits = "install", !p.Release.GetInstall().DisableWait
	}
	if !waits {
		return ""
	}
	if slices.ContainsFunc(p.targets, func(t *target) bool { return t.Group == v1alpha1.Group && p.isGate(t.Ref) }) {
		return fmt.Sprintf("The release renders this HelmReleaseHealth, so Helm is waiting on it while it waits for Helm; "+
			"move it out of the chart, or set spec.%s.disableWait", action)
	}
	var workload, hook *target
	for _, t := range judged {
		switch {
		case t.hook == nil && workload == nil && t.seen.Value != nil && t.seen.Value.pods != nil:
			workload = t
		case t.hook == nil || t.hook.Phase == "Succeeded" || mayHaveEnded(t):
		case strings.HasPrefix(t.hook.Event, "pre-") || t.hook.Phase != "":
			// Helm has not begun to wait, or is past it.
			return ""
		case hook == nil && t.hook.IsPostJob():
			hook = t
		}
	}
	if workload == nil || hook == nil {
		return ""
	}
	return fmt.Sprintf("Helm runs the %s hook %s only once %s is ready (%s); if its pods wait for that hook, set spec.%s.disableWait",
		hook.hook.Event, hook.Ref, workload.Ref, workload.verdict.Message, action)
}
