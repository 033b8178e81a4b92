// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"encoding/json"
	"errors"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/gate"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
)

type overrideOptions struct {
	changeOptions
	length time.Duration
	reason string
	clear  bool
}

func newOverride(k *kube) *cobra.Command {
	var o overrideOptions
	cmd := o.addWait(o.command(k, &cobra.Command{
		Use:   "override NAME...",
		Short: "Hold a gate open for a while, whatever its objects do",
		Long: `Hold a gate open until a time, so that its dependants go on in an emergency.
It sets two annotations and leaves the spec alone, so an apply from Git does not
undo it. Alerts go on.

The exit code is 1 if the gate stays closed, as it does while Flux does not call
the HelmRelease ready.`,
		Example: `  flux-health override db -n data --for 2h --reason "replica lag is known"
  flux-health override db -n data --clear`,
	}, o.run))
	cmd.Flags().DurationVar(&o.length, "for", time.Hour, "how long the override lasts")
	cmd.Flags().StringVar(&o.reason, "reason", "", "why, for whoever sees the gate next")
	cmd.Flags().BoolVar(&o.clear, "clear", false, "end the override")
	checkTimeout := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case o.clear && (cmd.Flags().Changed("for") || cmd.Flags().Changed("reason")):
			return errors.New("--clear does not go with --for or --reason")
		case o.length < time.Second:
			return errors.New("--for is too short; give a duration such as 1h, or end an override with --clear")
		}
		return checkTimeout(cmd, args)
	}
	return cmd
}

func (o *overrideOptions) run(cmd *cobra.Command, s *session, gates []v1alpha1.HelmReleaseHealth) error {
	// A nil removes its annotation, so an earlier reason never explains a later override.
	annotations := map[string]*string{v1alpha1.OverrideUntilAnnotation: nil, v1alpha1.OverrideReasonAnnotation: nil}
	until := time.Now().Add(o.length).UTC().Format(time.RFC3339)
	if !o.clear {
		annotations[v1alpha1.OverrideUntilAnnotation] = &until
	}
	if o.reason != "" {
		annotations[v1alpha1.OverrideReasonAnnotation] = &o.reason
	}
	patch, err := json.Marshal(map[string]map[string]map[string]*string{"metadata": {"annotations": annotations}})
	if err != nil {
		return err
	}
	if !o.clear {
		return o.apply(cmd, s, gates, string(patch), "set an override until "+until+" on", judgeOverride)
	}
	for _, hrh := range gates {
		if hrh.Spec.Gate.Policy == v1alpha1.PolicyOpen {
			newScreen(cmd.ErrOrStderr()).sayf(markWarning, "%s stays open, because its spec.gate.policy is Open", hrh.Name)
		}
	}
	// A gate that closes now is what was asked for, and no failure to wait for.
	o.wait = false
	return o.apply(cmd, s, gates, string(patch), "cleared the override of", nil)
}

// judgeOverride waits for the gate to open, unless no override can open it.
func judgeOverride(a *awaited, hr *helmv2.HelmRelease) {
	standing := gate.StandingOf(a.hrh, hr)
	a.Ready, a.Message = standing.Open, standing.Message
	switch {
	case hr == nil:
		a.settled, a.Message = true, sprintf("HelmRelease %s does not exist", a.hrh.Spec.HelmReleaseRef.Name)
	case !helmrelease.Settled(hr):
		a.settled, a.Message = true, "the override takes effect once Flux calls the release ready, and "+helmrelease.Unsettled(hr)
	}
}

// override is a gate's override that has not run out. Its JSON is a public contract.
type override struct {
	Until  time.Time `json:"until"`
	Reason string    `json:"reason,omitempty"`
}

func overrideOf(hrh *v1alpha1.HelmReleaseHealth) *override {
	if o := gate.OverrideOf(hrh); o.Until.After(time.Now()) {
		return &override{o.Until, o.Reason}
	}
	return nil
}

func (o *override) String() string {
	text := "overridden for another " + duration.HumanDuration(time.Until(o.Until))
	if o.Reason != "" {
		text += " (" + o.Reason + ")"
	}
	return text
}
