// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	"github.com/spf13/cobra"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/gate"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
)

type waitOptions struct {
	selection
	waiter
	chartVersion string
	allowMissing bool
	contexts     contexts
	atLeast      int
	// soak is how long the gates must stay open by health.
	soak time.Duration
}

func newWait(k *kube) *cobra.Command {
	var o waitOptions
	cmd := &cobra.Command{
		Use:   "wait NAME...",
		Short: "Wait until gates are open for the current revision",
		Long: `Wait until all the gates are open together. A verdict counts only if it is on
the revision that the HelmRelease has now, and Flux has no unhandled request for
that release. After a push, use --chart-version, since the old revision is the
current one until Flux notices the change.

Progress goes to standard error, and so does a warning if no controller is
alive. A lost connection is retried. After the timeout, or at once if a gate is
stalled, the command prints the causes and exits with 1. A name that does not
exist is an error, unless its HelmRelease has the label that gives it a gate.

With --contexts, the clusters are asked in parallel. One that does not answer
counts as not ready, and is named.

The JSON is an array with namespace, name, ready, message, release, unhealthy,
objects, failure and blockedBy. With --contexts it is an array with context,
ready, error and gates.`,
		Example: `  # In a pipeline, after a push
  flux-health wait db app -n shop --timeout 10m

  # Not satisfied until Flux has installed this version
  flux-health wait db --chart-version 1.4.0

  # Healthy for two minutes in two of the staging clusters
  flux-health wait db --contexts 'staging-*' --at-least 2 --for 2m`,
		Args:              names(0, math.MaxInt),
		ValidArgsFunction: k.completeNames(math.MaxInt, gatesResource()),
		RunE:              k.runIn(&o.contexts, o.run, o.runInMany),
	}
	o.addWithAll(cmd)
	o.addTimeout(cmd)
	o.output.addTo(cmd)
	cmd.Flags().StringVar(&o.chartVersion, "chart-version", "", "also wait for this version of the chart")
	cmd.Flags().BoolVar(&o.logs, "logs", false, "on failure, add the last lines of each failing container")
	cmd.Flags().BoolVar(&o.allowMissing, "allow-missing", false, "wait for a NAME that does not exist yet")
	o.contexts.addTo(cmd)
	cmd.Flags().IntVar(&o.atLeast, "at-least", 0, "how many of --contexts must be ready (default: all)")
	cmd.Flags().DurationVar(&o.soak, "for", 0, "how long the gates must stay open by health")
	checkTimeout := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case o.soak < 0 || o.soak > 0 && o.soak >= o.timeout:
			return fmt.Errorf("--for must be positive and shorter than --timeout, which is %s", o.timeout)
		case o.atLeast != 0 && len(o.contexts) == 0:
			return errors.New("--at-least needs --contexts")
		}
		return checkTimeout(cmd, args)
	}
	return cmd
}

func (o *waitOptions) run(cmd *cobra.Command, s *session, args []string) error {
	targets, err := o.targets(cmd.Context(), s, args)
	if err != nil {
		return err
	}
	return o.await(cmd, s, targets, o.judge)
}

func (o *waitOptions) targets(ctx context.Context, s *session, args []string) (targets []*awaited, err error) {
	if _, err := o.parse(args); err != nil {
		return nil, err
	}
	if len(args) == 0 {
		gates, err := o.gates(ctx, s, nil)
		return awaitedOf(gates), err
	}
	for i, name := range args {
		if slices.Index(args, name) == i {
			if err := o.expect(ctx, s, name); err != nil {
				return nil, err
			}
			targets = append(targets, &awaited{Namespace: s.namespace, Name: name})
		}
	}
	return targets, nil
}

// expect refuses a name that no gate has or is about to have.
func (o *waitOptions) expect(ctx context.Context, s *session, name string) error {
	if hrh, err := find[v1alpha1.HelmReleaseHealth](ctx, s, s.namespace, name); hrh != nil || err != nil {
		return err
	}
	_, err := s.gate(ctx, name)
	if err == nil || refused(err) {
		return err
	}
	hr, _ := find[helmv2.HelmRelease](ctx, s, s.namespace, name)
	if o.allowMissing || hr != nil && slices.Contains([]string{v1alpha1.EnabledTrue, v1alpha1.EnabledMirror}, hr.Labels[v1alpha1.EnabledLabel]) {
		return nil
	}
	return err
}

func (o *waitOptions) judge(a *awaited, hr *helmv2.HelmRelease) {
	standing := gate.StandingOf(a.hrh, hr)
	a.Ready, a.Message, a.hopeless = standing.Open, standing.Message, standing.Stalled
	defer o.countSoak(a)
	if !a.Ready {
		return
	}
	requested, _ := meta.ReconcileAnnotationValue(hr.Annotations)
	switch have := helmrelease.Latest(hr).ChartVersion; {
	case requested != "" && requested != hr.Status.LastHandledReconcileAt && !hr.Spec.Suspend:
		a.Ready, a.Message = false, sprintf("Flux has not handled the request to reconcile HelmRelease %s yet", hr.Name)
	case o.chartVersion != "" && !sameChartVersion(o.chartVersion, have):
		a.Ready, a.Message = false, sprintf("the release has chart version %s, not %s", have, o.chartVersion)
	}
}

// countSoak starts again with each opening, so that it also notices a closing between two looks.
func (o *waitOptions) countSoak(a *awaited) {
	if o.soak == 0 {
		return
	}
	status := &a.hrh.Status
	reason := gate.Condition(status, v1alpha1.ReadyCondition).Reason
	if byHealth := reason == v1alpha1.SucceededReason || reason == v1alpha1.ServingReason; !a.Ready || !byHealth {
		if a.opening = ""; a.Ready {
			a.Ready, a.Message = false, "the gate is open, but not by health: "+a.Message
		}
		return
	}
	if opening := fmt.Sprint(status.Gate.OpenSince, status.Release); opening != a.opening {
		a.opening, a.watched = opening, time.Now()
	}
	if time.Since(a.watched) < o.soak {
		a.Ready, a.Message = false, sprintf("the gate is open, and must stay so for %s", o.soak)
	}
}

func (w *waiter) addTimeout(cmd *cobra.Command) {
	cmd.Flags().DurationVar(&w.timeout, "timeout", 5*time.Minute, "how long to wait; 0 looks once")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if w.timeout < 0 {
			return errors.New("--timeout must not be negative; give a duration such as 10m")
		}
		return nil
	}
}

// sameChartVersion lets 1.2.3 match 1.2.3+abc, because Flux appends a digest to the version of an OCI chart.
func sameChartVersion(want, have string) bool {
	return have == want || strings.HasPrefix(have, want+"+")
}
