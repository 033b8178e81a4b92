// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

// healthyShown is how many healthy objects of a group are listed without --all.
const healthyShown = 15

func (e *explanation) print(out *screen, all bool) error {
	title := sprintf("HelmRelease %s/%s", e.Namespace, e.Name)
	if e.Release != nil {
		title += sprintf(", revision %d, chart %s", e.Release.Version, e.Release.ChartVersion)
	}
	out.hang("", "", 0, bold, title)
	out.table(e.summary())
	printRelatives(out, "Waits for", markBad, e.Namespace, e.BlockedBy)
	if ks := e.AppliedBy; ks != nil {
		printRelatives(out, sprintf("No commit reaches it: Kustomization %s/%s is blocked by", ks.Namespace, ks.Name), markBad, e.Namespace, ks.BlockedBy)
	}
	if e.Failure != nil {
		out.section(e.Failure.title())
		out.table(e.Failure.rows(""))
	}
	if len(e.Objects) > 0 {
		out.section("")
		out.table(e.tree(all))
	}
	printRelatives(out, "Holds back", markWaiting, e.Namespace, e.HoldsBack)
	printNotes(out, e.Notes)
	return out.err
}

func printNotes(out *screen, notes []string) {
	if len(notes) > 0 {
		out.section("")
	}
	for _, note := range notes {
		out.sayf(markWarning, "%s", note)
	}
}

func readyCell(ready bool) cell {
	if ready {
		return marked(markGood, "ready")
	}
	return marked(markBad, "not ready")
}

func marked(mark, text string) cell { return cell{mark + " " + text, styleOf(mark)} }

func (e *explanation) summary() []row {
	line := func(topic string, state cell, message string) row {
		return row{cells: []cell{{text: topic}, state, {text: message}}}
	}
	objects := marked(markGood, "healthy")
	switch {
	case e.Healthy:
	case e.Serving:
		objects = marked(markWaiting, "serving")
	case e.Reason == v1alpha1.ProgressingReason && !e.stuck:
		objects = marked(markWaiting, "progressing")
	case len(e.Objects) == 0:
		objects = marked(markWaiting, "unknown")
	default:
		objects = marked(markBad, "unhealthy")
	}
	rows := []row{line("Objects", objects, e.Message), line("Flux", readyCell(e.Settled), e.FluxMessage)}
	if e.Gate == nil {
		return append(rows, line("Gate", cell{"- none", dim}, sprintf("'flux-health create %s' makes one", e.Name)))
	}
	state, message := marked(markBad, "closed"), "HelmReleaseHealth "+e.Gate.Name
	if e.Gate.Open {
		state = marked(markGood, "open")
	}
	if e.Gate.Suspended {
		message += " (suspended)"
	}
	if e.Gate.Reason != "" {
		message += ", " + e.Gate.Reason
	}
	if e.Gate.Override != nil {
		message += ", " + e.Gate.Override.String()
	}
	// Mostly the controller says what the two rows above have said.
	sameAsObjects := e.Gate.Reason == e.Reason && !e.Healthy
	sameAsFlux := e.Gate.Reason == v1alpha1.ReleaseNotReadyReason && !e.Settled
	if !e.Gate.Open && !sameAsObjects && !sameAsFlux {
		message += ": " + e.Gate.Message
	}
	return append(rows, line("Gate", state, message))
}

// tree groups the objects by origin. They are sorted worst first, and so the groups are too.
func (e *explanation) tree(all bool) []row {
	const warned = "warned"
	titles := map[health.Origin]string{
		health.OriginManifest: "Manifest", health.OriginHook: "Hooks", health.OriginInclude: "Included",
		health.OriginChild: "Made by operators", warned: "Warnings",
	}
	groups := map[health.Origin][]explainedObject{}
	var order []health.Origin
	for _, o := range e.Objects {
		origin := cmp.Or(o.Origin, health.OriginInclude)
		if o.Warning {
			origin = warned
		}
		if groups[origin] = append(groups[origin], o); !slices.Contains(order, origin) {
			order = append(order, origin)
		}
	}
	rows := []row{header("OBJECT", "STATUS", "RULE", "AGE", "MESSAGE")}
	for _, origin := range order {
		objects, shown := groups[origin], len(groups[origin])
		firstHealthy := slices.IndexFunc(objects, func(o explainedObject) bool { return o.Status == health.Current && !o.Stopped })
		if !all && firstHealthy >= 0 && shown > firstHealthy+healthyShown+1 {
			shown = firstHealthy + healthyShown
		}
		rows = append(rows, row{cells: []cell{{text: titles[origin]}}})
		for i, o := range objects[:shown] {
			lead, guide := branch("", i, len(objects))
			rows = append(rows, o.rows(lead, guide, e.home(), true)...)
		}
		if shown < len(objects) {
			rows = append(rows, row{lead: "└─ ", cells: []cell{{fmt.Sprintf("%d more are healthy; --all lists them", len(objects)-shown), dim}}})
		}
	}
	return rows
}

func markOf(status health.Status) string {
	switch status {
	case health.Current:
		return markGood
	case health.InProgress, health.Terminating:
		return markWaiting
	}
	return markBad
}

// rows draws an object and what lies below it. wide adds the columns RULE and AGE.
func (o explainedObject) rows(lead, guide, home string, wide bool) []row {
	parts := []string{o.Kind, o.Namespace, o.Name}
	if o.Namespace == home {
		parts[1] = ""
	}
	name := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "/")
	mark, status, message := markOf(o.Status), string(o.Status), cell{text: o.own}
	switch {
	case o.Warning:
		mark = markWarning
	case o.Guess:
		status += " (guess)"
	case o.Stopped:
		status = "Stopped"
	case o.Serving:
		status = "Serving"
	case o.Status == health.Current:
		message.style = dim
	}
	if o.Since != nil {
		status += " for " + age(o.Since)
	}
	cells := []cell{marked(mark, name), {status, styleOf(mark)}}
	if wide {
		cells = append(cells, cell{text: cmp.Or(o.Rule, "-")}, cell{text: age(o.Created)})
	}
	return append([]row{{lead, o.continued(guide), append(cells, message)}}, o.detail.rows(guide, wide)...)
}

func age(t *metav1.Time) string {
	if t == nil {
		return "-"
	}
	// The cluster's clock may be ahead of ours.
	return duration.HumanDuration(max(0, time.Since(t.Time)))
}
