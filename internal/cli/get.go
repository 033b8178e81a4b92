// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

type getOptions struct {
	selection
	statuses        []string
	watch, noHeader bool
	output          format
	contexts        contexts
}

func newGet(k *kube) *cobra.Command {
	var o getOptions
	cmd := &cobra.Command{
		Use:     "get [NAME...]",
		Aliases: []string{"list", "ls"},
		Short:   "List the gates and how many of their objects are healthy",
		Long: `List the gates with the status that the controller last wrote. READY is the
gate, and HEALTHY counts objects. If no controller is alive, a warning says that
the status may be out of date. The exit code is 0 whatever the gates say.

A --status-selector is ready, healthy, reconciling or stalled, then = or !=,
then true, false or unknown. The value false also matches Unknown. With --watch,
a gate that stops matching is printed once more.

The JSON is the object for one name, and otherwise a List. With --contexts it is
an array with context, items and error, and the table has each cluster's chart
version.`,
		Example: `  # Every closed gate of the cluster
  flux-health get -A --status-selector ready=false

  # Follow one release
  flux-health get db -n data --watch

  # How far has a rollout come?
  flux-health get db -n data --contexts 'staging,prod-*'`,
		Args:              names(0, math.MaxInt),
		ValidArgsFunction: k.completeNames(math.MaxInt, gatesResource()),
		RunE:              k.runIn(&o.contexts, o.run, o.runInMany),
	}
	o.contexts.addTo(cmd)
	o.addTo(cmd)
	o.output.addTo(cmd)
	cmd.Flags().StringSliceVar(&o.statuses, "status-selector", nil, "only those with this condition, such as ready=false")
	cmd.Flags().BoolVarP(&o.watch, "watch", "w", false, "go on to print each change")
	cmd.Flags().BoolVar(&o.noHeader, "no-header", false, "leave out the header")
	return cmd
}

func (o *getOptions) check(args []string) error {
	if _, err := o.parse(args); err != nil {
		return err
	}
	for _, status := range o.statuses {
		kind, value, _ := strings.Cut(strings.ToLower(status), "=")
		if !slices.Contains([]string{"ready", "healthy", "reconciling", "stalled"}, strings.TrimSuffix(kind, "!")) ||
			!slices.Contains([]string{"true", "false", "unknown"}, value) {
			return fmt.Errorf("--status-selector %q: give ready, healthy, reconciling or stalled, then = or !=, then true, false or unknown", status)
		}
	}
	return nil
}

func (o *getOptions) fetch(ctx context.Context, s *session, args []string) ([]v1alpha1.HelmReleaseHealth, error) {
	options, err := o.options(s, args)
	if len(args) > 0 || err != nil {
		return o.gates(ctx, s, args)
	}
	var list v1alpha1.HelmReleaseHealthList
	err = s.list(ctx, &list, errNoCRD, options...)
	return list.Items, err
}

func (o *getOptions) matching(gates []v1alpha1.HelmReleaseHealth) []v1alpha1.HelmReleaseHealth {
	return slices.DeleteFunc(slices.Clone(gates), func(hrh v1alpha1.HelmReleaseHealth) bool { return !o.matches(&hrh) })
}

func (o *getOptions) run(cmd *cobra.Command, s *session, args []string) error {
	if err := o.check(args); err != nil {
		return err
	}
	gates, err := o.fetch(cmd.Context(), s, args)
	if err != nil {
		return err
	}
	if s.warnIfDown(cmd, gates...); o.watch {
		return o.follow(cmd, s, args)
	}
	total, list := len(gates), v1alpha1.HelmReleaseHealthList{Items: o.matching(gates)}
	switch {
	case o.output != formatTable:
		return o.encode(cmd.OutOrStdout(), list.Items, len(args) == 1)
	case total == 0:
		cmd.PrintErrln(sprintf("No HelmReleaseHealth %s. Try -A, or make one with 'flux-health create NAME'.", o.where(s)))
		return nil
	case len(list.Items) == 0:
		cmd.PrintErrln(sprintf("None of %d matches %s.", total, strings.Join(o.statuses, ",")))
		return nil
	}
	out, rows := newScreen(cmd.OutOrStdout()), o.header()
	for i := range list.Items {
		rows = append(rows, o.row(&list.Items[i]))
	}
	out.table(rows)
	return out.err
}

func forOutput(items []v1alpha1.HelmReleaseHealth) []v1alpha1.HelmReleaseHealth {
	for i := range items {
		items[i].SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.HelmReleaseHealthKind))
		items[i].ManagedFields = nil
	}
	return append([]v1alpha1.HelmReleaseHealth{}, items...)
}

// encode writes what kubectl would: the object for one name, and otherwise a List.
func (o *getOptions) encode(w io.Writer, items []v1alpha1.HelmReleaseHealth, named bool) error {
	if items = forOutput(items); named && len(items) == 1 {
		return o.output.encode(w, &items[0])
	}
	return o.output.encode(w, &v1alpha1.HelmReleaseHealthList{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, Items: items,
	})
}

// condition never lets a status speak for a spec that it has not seen.
func condition(hrh *v1alpha1.HelmReleaseHealth, kind string) metav1.Condition {
	c := apimeta.FindStatusCondition(hrh.Status.Conditions, kind)
	switch verdict := kind == v1alpha1.ReadyCondition || kind == v1alpha1.HealthyCondition; {
	case c == nil && !verdict:
		return metav1.Condition{Status: metav1.ConditionFalse}
	case c == nil || verdict && hrh.Status.ObservedGeneration != hrh.Generation:
		return metav1.Condition{Status: metav1.ConditionUnknown, Message: "waiting to be reconciled"}
	}
	return *c
}

func (o *getOptions) matches(hrh *v1alpha1.HelmReleaseHealth) bool {
	return !slices.ContainsFunc(o.statuses, func(status string) bool {
		kind, value, _ := strings.Cut(strings.ToLower(status), "=")
		kind, negated := strings.CutSuffix(kind, "!")
		have := string(condition(hrh, strings.ToUpper(kind[:1])+kind[1:]).Status)
		// ready=false also finds what has no verdict yet.
		return negated == (strings.EqualFold(have, value) || value == "false" && have == string(metav1.ConditionUnknown))
	})
}

func (o *getOptions) header() []row {
	titles := []string{"NAMESPACE", "NAME", "REVISION", "SUSPENDED", "READY", "HEALTHY", "MESSAGE"}
	switch {
	case o.noHeader:
		return nil
	case o.allNamespaces:
		return []row{header(titles...)}
	}
	return []row{header(titles[1:]...)}
}

func (o *getOptions) row(hrh *v1alpha1.HelmReleaseHealth) row {
	revision, suspended, count := "-", cell{text: "False"}, "-"
	if hrh.Status.Release != nil {
		revision = cmp.Or(hrh.Status.Release.ChartVersion, revision)
	}
	if hrh.Spec.Suspend {
		suspended = cell{"True", yellow}
	}
	if sum := hrh.Status.Summary; sum != nil {
		count = fmt.Sprintf("%d/%d", sum.Current, sum.Total)
	}
	ready := condition(hrh, v1alpha1.ReadyCondition)
	colours := map[metav1.ConditionStatus]style{metav1.ConditionTrue: green, metav1.ConditionFalse: red, metav1.ConditionUnknown: yellow}
	cells := []cell{{text: hrh.Namespace}, {text: hrh.Name}, {text: revision}, suspended, {string(ready.Status), colours[ready.Status]},
		{count, colours[condition(hrh, v1alpha1.HealthyCondition).Status]}, {text: ready.Message}}
	if !o.allNamespaces {
		cells = cells[1:]
	}
	return row{cells: cells}
}
