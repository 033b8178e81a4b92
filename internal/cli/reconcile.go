// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"context"
	"fmt"
	"math"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/gate"
)

// fieldManager is the manager of what the commands write.
const fieldManager = client.FieldOwner("flux-health")

// changeOptions serve reconcile, suspend, resume and override.
type changeOptions struct {
	selection
	waiter
	wait bool
}

func (o *changeOptions) command(k *kube, cmd *cobra.Command, run func(*cobra.Command, *session, []v1alpha1.HelmReleaseHealth) error) *cobra.Command {
	cmd.Args, cmd.ValidArgsFunction = names(0, math.MaxInt), k.completeNames(math.MaxInt, gatesResource())
	cmd.RunE = k.run(func(cmd *cobra.Command, s *session, args []string) error {
		// All are looked up first, so that one misspelt name changes nothing.
		gates, err := o.gates(cmd.Context(), s, args)
		if err != nil {
			return err
		}
		return run(cmd, s, gates)
	})
	o.addWithAll(cmd)
	return cmd
}

func (o *changeOptions) addWait(cmd *cobra.Command) *cobra.Command {
	o.addTimeout(cmd)
	o.quiet = 2 * time.Second
	cmd.Flags().BoolVar(&o.wait, "wait", true, "wait for the verdict")
	return cmd
}

func newReconcile(k *kube) *cobra.Command {
	var o changeOptions
	return o.addWait(o.command(k, &cobra.Command{
		Use:   "reconcile NAME...",
		Short: "Have the controller read and judge a release afresh",
		Long: `Have the controller read and judge a release afresh, and print its verdict. The
HelmRelease is not touched. If one name is wrong, nothing is changed. The exit
code is 1 if the gate is closed.`,
		Example: "  flux-health reconcile db -n data",
	}, func(cmd *cobra.Command, s *session, gates []v1alpha1.HelmReleaseHealth) error {
		for _, hrh := range gates {
			if hrh.Spec.Suspend {
				return fmt.Errorf("%[1]s is suspended; run 'flux-health resume %[1]s -n %[2]s'", hrh.Name, hrh.Namespace)
			}
		}
		token := time.Now().Format(time.RFC3339Nano)
		return o.apply(cmd, s, gates, fmt.Sprintf(`{"metadata":{"annotations":{%q:%q}}}`, meta.ReconcileRequestAnnotation, token), "requested a verdict on", judgeAnswer)
	}))
}

func newSuspend(k *kube) *cobra.Command {
	var o changeOptions
	return o.command(k, &cobra.Command{
		Use:   "suspend NAME...",
		Short: "Stop judging a release, and keep its last verdict",
		Long: `Stop judging a release, and keep its last verdict. This does not open a closed
gate, which 'flux-health override' does. A new revision still closes the gate.`,
		Example: `  flux-health suspend db -n data
  flux-health suspend --all -n data`,
	}, func(cmd *cobra.Command, s *session, gates []v1alpha1.HelmReleaseHealth) error {
		return o.apply(cmd, s, gates, `{"spec":{"suspend":true}}`, "suspended", judgeAnswer)
	})
}

func newResume(k *kube) *cobra.Command {
	var o changeOptions
	return o.addWait(o.command(k, &cobra.Command{
		Use:   "resume NAME...",
		Short: "Judge a suspended release again",
		Long: `Judge a suspended release again, and print the verdict.
The exit code is 1 if the gate is closed.`,
		Example: `  flux-health resume db -n data
  flux-health resume --all -n data --wait=false`,
	}, func(cmd *cobra.Command, s *session, gates []v1alpha1.HelmReleaseHealth) error {
		return o.apply(cmd, s, gates, `{"spec":{"suspend":false}}`, "resumed", judgeAnswer)
	}))
}

func (o *changeOptions) apply(cmd *cobra.Command, s *session, gates []v1alpha1.HelmReleaseHealth, patch, done string, judge judgeFunc) error {
	out := newScreen(cmd.OutOrStdout())
	for _, hrh := range gates {
		if err := s.mergePatch(cmd.Context(), &hrh, patch); err != nil {
			return err
		}
		out.sayf(markGood, "%s %s", done, shortName(hrh.Namespace, hrh.Name, s.namespace))
	}
	if !o.wait || judge == nil {
		return out.err
	}
	return o.await(cmd, s, awaitedOf(gates), judge)
}

func (s *session) mergePatch(ctx context.Context, object client.Object, patch string) error {
	return s.Patch(ctx, object, client.RawPatch(client.Merge.Type(), []byte(patch)), fieldManager)
}

// judgeAnswer is content with any verdict that has seen the spec and the latest request.
func judgeAnswer(a *awaited, hr *helmv2.HelmRelease) {
	if requested, _ := meta.ReconcileAnnotationValue(a.hrh.Annotations); requested != "" && requested != a.hrh.Status.LastHandledReconcileAt {
		a.Message = "the controller has not answered yet; if that lasts, run 'flux-health check'"
		return
	}
	standing := gate.StandingOf(a.hrh, hr)
	a.Ready, a.Message, a.settled = standing.Open, standing.Message, !standing.Lagging
}
