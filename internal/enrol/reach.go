// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package enrol

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/meta"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/flux"
	"github.com/fluxaddons/helm-health-controller/internal/gather/cluster"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
)

// rounds is how often an object is tried, over about a minute. A new policy takes
// some seconds to act, and one that was narrowed never reaches some objects.
const rounds = 7

// reacher sends an empty patch to each object that a policy would change. A
// policy acts only on writes, and nothing may write to the releases of an
// umbrella chart, or to a Kustomization that was applied by hand, for months.
type reacher struct {
	client.Client
	live      client.Reader
	binding   schema.GroupVersionKind
	shard     flux.Shard
	namespace string
	// round counts from the last change to a binding.
	round atomic.Int32
}

// SetupAdmission adds the reacher to a manager, if the API server has such policies.
// namespace is the only one that the manager watches, or "".
func SetupAdmission(mgr ctrl.Manager, b *builder.Builder, shard flux.Shard, namespace string) error {
	mapping, err := mgr.GetRESTMapper().RESTMapping(schema.GroupKind{Group: "admissionregistration.k8s.io", Kind: "MutatingAdmissionPolicyBinding"})
	if apimeta.IsNoMatchError(err) {
		return nil
	} else if err != nil {
		return err
	}
	r := &reacher{Client: mgr.GetClient(), live: mgr.GetAPIReader(), binding: mapping.GroupVersionKind, shard: shard, namespace: namespace}
	bindings, err := cluster.AddOptional(mgr, flux.Named(r.binding, "", ""), "")
	if err != nil {
		return err
	}
	return b.Named("admission").WatchesRawSource(bindings.Source(handler.EnqueueRequestsFromMapFunc(
		func(_ context.Context, binding client.Object) []ctrl.Request {
			if name := binding.GetName(); name != EnrolPolicy && name != DependsOnPolicy && name != RulePolicy {
				return nil
			}
			r.round.Store(0)
			return []ctrl.Request{{NamespacedName: types.NamespacedName{Name: "policies"}}}
		}))).Complete(r)
}

func (r *reacher) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	releases, releasesErr := r.releases(ctx)
	kustomizations, kustomizationsErr := r.kustomizations(ctx)
	unreached, err := append(releases, kustomizations...), errors.Join(releasesErr, kustomizationsErr)
	for _, object := range unreached {
		err = errors.Join(err, client.IgnoreNotFound(r.Patch(ctx, object, client.RawPatch(types.MergePatchType, []byte("{}")))))
	}
	if round := r.round.Add(1); round < rounds && (len(unreached) > 0 || err != nil) {
		if err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "not all objects could be passed through admission; trying again")
		}
		return ctrl.Result{RequeueAfter: time.Second << (round - 1)}, nil
	}
	return ctrl.Result{}, err
}

func (r *reacher) bound(ctx context.Context, policy string) (bool, error) {
	err := r.Get(ctx, client.ObjectKey{Name: policy}, flux.Named(r.binding, "", ""))
	return err == nil, client.IgnoreNotFound(err)
}

// releases leaves out the suspended, since resuming is a write, and the stalled,
// since a new generation would make Flux try their failed upgrade again.
func (r *reacher) releases(ctx context.Context) (unreached []client.Object, err error) {
	edges, edgesErr := r.bound(ctx, DependsOnPolicy)
	labels, labelsErr := r.bound(ctx, EnrolPolicy)
	var list helmv2.HelmReleaseList
	err = errors.Join(edgesErr, labelsErr, r.List(ctx, &list, client.UnsafeDisableDeepCopy))
	for _, hr := range list.Items {
		plain := slices.ContainsFunc(hr.Spec.DependsOn, func(d meta.DependencyReference) bool { return d.ReadyExpr == "" })
		wouldChange := edges && plain || labels && r.lacksCopy(ctx, &hr)
		if wouldChange && r.wants(&hr) && !hr.Spec.Suspend && !apimeta.IsStatusConditionTrue(hr.Status.Conditions, meta.StalledCondition) {
			unreached = append(unreached, flux.Named(flux.ReleaseKind(), hr.Namespace, hr.Name))
		}
	}
	return unreached, err
}

// lacksCopy reports whether a release is enrolled by its Namespace and does not have
// the label yet. An umbrella chart's drift detection would report the difference.
func (r *reacher) lacksCopy(ctx context.Context, hr *helmv2.HelmRelease) bool {
	var hrh v1alpha1.HelmReleaseHealth
	if _, labelled := hr.Labels[v1alpha1.EnabledLabel]; labelled || r.Get(ctx, client.ObjectKeyFromObject(hr), &hrh, client.UnsafeDisableDeepCopy) != nil {
		return false
	}
	return metav1.HasAnnotation(hrh.ObjectMeta, v1alpha1.InheritedAnnotation)
}

// kustomizations reads live, because the cache drops their rules. One that
// checks no health has no use for a rule.
func (r *reacher) kustomizations(ctx context.Context) (unreached []client.Object, err error) {
	if bound, err := r.bound(ctx, RulePolicy); !bound {
		return nil, err
	}
	for next := ""; ; {
		var page kustomizev1.KustomizationList
		err := r.live.List(ctx, &page, client.InNamespace(r.namespace), client.Limit(100), client.Continue(next))
		if apimeta.IsNoMatchError(err) {
			return nil, nil
		}
		for _, ks := range page.Items {
			checks := ks.Spec.Wait || len(ks.Spec.HealthChecks) > 0
			if checks && r.wants(&ks) && !ks.Spec.Suspend && !slices.ContainsFunc(ks.Spec.HealthCheckExprs, helmrelease.CoversReleases) {
				unreached = append(unreached, flux.Named(flux.KustomizationKind(), ks.Namespace, ks.Name))
			}
		}
		if next = page.Continue; next == "" {
			return unreached, err
		}
	}
}

func (r *reacher) wants(object metav1.Object) bool {
	return r.shard.Has(object) && object.GetDeletionTimestamp().IsZero()
}
