// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fluxaddons/helm-health-controller/internal/graph"
	"github.com/fluxaddons/helm-health-controller/internal/health"
)

// maxNamed is how many held nodes a root blocker's line names.
const maxNamed = 8

// label names a node. A HelmRelease needs no kind.
func label(id graph.ID, home string) string {
	name := health.Clean(shortName(id.Namespace, id.Name, home))
	if id.Kind == graph.KindRelease {
		return name
	}
	return id.Kind + "/" + name
}

// nodeState returns a node's mark, what Flux says of it, and the state of its gates.
func nodeState(n *graph.Node) (mark, flux, gates string) {
	flux = map[graph.State]string{
		graph.Ready: "ready", graph.Held: "held", graph.NotReady: "not ready", graph.Missing: "missing", graph.Unreadable: "not readable",
	}[n.State]
	var states []string
	closed := false
	for _, gate := range n.Gates {
		state := "open"
		if !gate.Open {
			state, closed = "closed", true
		}
		if gate.Name != n.Name {
			state += " (" + gate.Name + ")"
		}
		states = append(states, state)
	}
	switch gates = strings.Join(states, ", "); {
	case n.State == graph.Held || n.State == graph.Unreadable:
		return markWaiting, flux, gates
	case n.State != graph.Ready || closed || n.RootBlocker:
		return markBad, flux, gates
	}
	return markGood, flux, gates
}

func edgeText(e *graph.Edge) string {
	text := map[graph.Via]string{
		graph.ViaReady: "Ready", graph.ViaExpression: "readyExpr", graph.ViaSeal: "seal", graph.ViaMirror: "mirror", graph.ViaHealthCheck: "health check",
	}[e.Via]
	if e.Blocked {
		text += ", blocked"
	}
	if e.IgnoresHealth {
		text += ", ignores health"
	}
	if e.InCycle {
		text += ", cycle"
	}
	return text
}

// graphTree lays a graph out as trees. A node's dependants are listed only where it first stands.
type graphTree struct {
	*graph.Graph
	home   string
	rows   []row
	listed map[graph.ID]bool
}

func (t *graphTree) add(n *graph.Node, e *graph.Edge, lead, guide string) {
	mark, flux, gates := nodeState(n)
	var notes []string
	edge := cell{}
	if e != nil {
		if notes = append(notes, edgeText(e)); e.IgnoresHealth || e.InCycle {
			edge.style = yellow
		}
	}
	if t.listed[n.ID] && len(n.Dependants()) > 0 {
		notes = append(notes, "(continued above)")
	}
	edge.text = strings.Join(notes, " ")
	if gates == "" {
		gates = "-"
	}
	t.rows = append(t.rows, row{lead, guide, []cell{marked(mark, label(n.ID, t.home)), {text: flux}, {text: gates}, edge}})
	if t.listed[n.ID] {
		return
	}
	t.listed[n.ID] = true
	for i, next := range n.Dependants() {
		lead, guide := branch(guide, i, len(n.Dependants()))
		t.add(t.Node(next.From), next, lead, guide)
	}
}

func printGraph(out *screen, g *graph.Graph, home string) {
	t := &graphTree{Graph: g, home: home, rows: []row{header("NAME", "FLUX", "GATE", "WAITS ON")}, listed: map[graph.ID]bool{}}
	for _, n := range g.Nodes {
		if len(n.Needs()) == 0 {
			t.add(n, nil, "", "")
		}
	}
	// A cycle may have no node that waits for nothing.
	for _, cycle := range g.Cycles {
		if !t.listed[cycle[0]] {
			t.add(g.Node(cycle[0]), nil, "", "")
		}
	}
	out.table(t.rows)

	for _, cycle := range g.Cycles {
		out.section("")
		if len(cycle) == 1 {
			out.sayf(markBad, "Cycle: %s waits for itself; remove that dependsOn entry", label(cycle[0], home))
		} else {
			out.sayf(markBad, "Cycle: %s wait for each other; remove one of their dependsOn entries", labelList(cycle, home))
		}
	}
	for _, n := range g.Nodes {
		var held []graph.ID
		for _, other := range g.HeldBy(n) {
			held = append(held, other.ID)
		}
		if n.RootBlocker && len(held) > 0 {
			out.section("")
			out.sayf(markBad, "Root blocker: %s holds back %s", label(n.ID, home), labelList(held, home))
			out.hang("  ", "", 2, plain, n.Cause())
		}
	}
	if slices.ContainsFunc(g.Edges, func(e *graph.Edge) bool { return e.IgnoresHealth && e.From.Kind == graph.KindRelease }) {
		out.section("")
		out.sayf(markWarning, "An edge that ignores health passes once Helm is done. 'flux-health create NAME --export' prints one that waits for the gate.")
	}
}

func labelList(ids []graph.ID, home string) string {
	var labels []string
	for _, id := range ids[:min(len(ids), maxNamed)] {
		labels = append(labels, label(id, home))
	}
	if len(ids) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(labels, ", "), len(ids)-maxNamed)
	}
	return strings.Join(labels, ", ")
}

// mermaidText spells as entities all that Mermaid or HTML could take for syntax.
func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range health.Clean(text) {
		if strings.ContainsRune("\"#<>&`|%\\", r) {
			fmt.Fprintf(&out, "#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// printMermaid draws an arrow from each node to those that wait for it.
func printMermaid(out *screen, g *graph.Graph, home string) {
	out.write("flowchart LR")
	numbers := map[graph.ID]int{}
	for i, n := range g.Nodes {
		mark, state, gates := nodeState(n)
		if numbers[n.ID] = i; gates != "" {
			state += ", gate " + gates
		}
		class := map[string]string{markGood: "good", markBad: "bad", markWaiting: "held"}[mark]
		if n.RootBlocker {
			state += ", root blocker"
		}
		out.write(fmt.Sprintf(`  n%d["%s<br/>%s"]:::%s`, i, mermaidText(label(n.ID, home)), mermaidText(state), class))
	}
	for _, e := range g.Edges {
		arrow := "-->"
		if e.IgnoresHealth {
			arrow = "-.->"
		}
		out.write(fmt.Sprintf(`  n%d %s|"%s"| n%d`, numbers[e.To], arrow, edgeText(e), numbers[e.From]))
	}
	out.write("  classDef good stroke:#2da44e,stroke-width:2px")
	out.write("  classDef held stroke:#bf8700,stroke-width:2px")
	out.write("  classDef bad stroke:#cf222e,stroke-width:3px")
}
