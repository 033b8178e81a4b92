// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/gate"
	"github.com/fluxaddons/helm-health-controller/internal/notify"
)

// enroller keeps a default HelmReleaseHealth for each labelled HelmRelease. It
// sets no owner reference: the garbage collector would also delete one that a
// user has since made their own.
type enroller struct {
	client.Client
	live     client.Reader
	shard    gate.Shard
	notifier *notify.Notifier
}

func (r *enroller) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	// The cache says whether there is anything to do. Live reads say what.
	hr, hrh, changes, err := r.compare(ctx, r.Client, req)
	if why := unusableLabel(hr); why != "" && hrh == nil && r.shard.Has(hr) {
		r.notifier.NotEnrolled(hr, why)
	}
	if err != nil || len(changes) == 0 {
		return ctrl.Result{}, err
	}
	hr, hrh, changes, err = r.compare(ctx, r.live, req)
	if err != nil || len(changes) == 0 {
		return ctrl.Result{}, err
	}
	mode := enrolment(hr)
	switch before := hrh.DeepCopy(); {
	case hrh == nil:
		hrh = &v1alpha1.HelmReleaseHealth{ObjectMeta: metav1.ObjectMeta{Namespace: hr.Namespace, Name: hr.Name}, Spec: enrolledSpec(hr.Name, mode)}
		setLabels(hrh, changes)
		err = r.Create(ctx, hrh)
	case takenOver(hrh):
		delete(hrh.Labels, v1alpha1.EnrolledLabel)
		err = r.Patch(ctx, hrh, client.MergeFrom(before))
	case mode == "":
		err = r.Delete(ctx, hrh, client.Preconditions{ResourceVersion: &hrh.ResourceVersion})
	default:
		setLabels(hrh, changes)
		hrh.Spec.Gate.Mirror.Enabled = mode == v1alpha1.EnabledMirror
		err = r.Patch(ctx, hrh, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
	}
	if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) {
		return ctrl.Result{RequeueAfter: conflictRetry}, nil
	}
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		err = nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(err)
}

// compare returns the two objects, nil where missing, and the labels in which
// the HelmReleaseHealth differs from what this shard should make of it.
func (r *enroller) compare(ctx context.Context, reader client.Reader, req ctrl.Request) (
	hr *helmv2.HelmRelease, hrh *v1alpha1.HelmReleaseHealth, changes map[string]*string, err error,
) {
	if hr, err = getIfExists[helmv2.HelmRelease](ctx, reader, req.NamespacedName); err != nil {
		return nil, nil, nil, err
	}
	if hrh, err = getIfExists[v1alpha1.HelmReleaseHealth](ctx, reader, req.NamespacedName); err != nil {
		return nil, nil, nil, err
	}
	switch mode := enrolment(hr); {
	case hrh != nil && hrh.Labels[v1alpha1.EnrolledLabel] == "":
	case mode == "" && hrh != nil:
		changes = map[string]*string{v1alpha1.EnrolledLabel: nil}
	case mode != "" && r.shard.Has(hr):
		want := r.shard.LabelsOf(hr)
		want[v1alpha1.EnrolledLabel] = mode
		if changes = r.shard.Changes(&metav1.ObjectMeta{}, want); hrh != nil {
			changes = r.shard.Changes(hrh, want)
		}
	}
	return hr, hrh, changes, nil
}

// enrolment returns the label's value if it enrols the release, else "".
func enrolment(hr *helmv2.HelmRelease) string {
	if hr == nil || gate.MirrorOf(hr) != "" || unusableLabel(hr) != "" {
		return ""
	}
	return hr.Labels[v1alpha1.EnabledLabel]
}

// unusableLabel says why a release that has the label cannot be enrolled, or returns "".
func unusableLabel(hr *helmv2.HelmRelease) string {
	if hr == nil {
		return ""
	}
	switch mode, labelled := hr.Labels[v1alpha1.EnabledLabel]; {
	case !labelled:
	case mode != v1alpha1.EnabledTrue && mode != v1alpha1.EnabledMirror:
		return fmt.Sprintf("The label %s is %q; set it to %q or %q, or remove it", v1alpha1.EnabledLabel, mode, v1alpha1.EnabledTrue, v1alpha1.EnabledMirror)
	case len(hr.Name) > 63:
		return "The name has more than 63 characters; remove the label " + v1alpha1.EnabledLabel + " and write a HelmReleaseHealth with a shorter name"
	}
	return ""
}

func enrolledSpec(name, mode string) v1alpha1.HelmReleaseHealthSpec {
	return v1alpha1.HelmReleaseHealthSpec{
		HelmReleaseRef: v1alpha1.HelmReleaseReference{Name: name},
		Gate:           v1alpha1.GateSpec{Mirror: v1alpha1.MirrorSpec{Enabled: mode == v1alpha1.EnabledMirror}},
	}
}

// takenOver reports whether anybody else has written the spec, even to the same
// values. Removing a field leaves no manager, so the mirror is compared too.
func takenOver(hrh *v1alpha1.HelmReleaseHealth) bool {
	made := enrolledSpec(hrh.Name, hrh.Labels[v1alpha1.EnrolledLabel])
	_, applied := hrh.Annotations[corev1.LastAppliedConfigAnnotation]
	return applied || !equality.Semantic.DeepEqual(made.Gate.Mirror, hrh.Spec.Gate.Mirror) ||
		slices.ContainsFunc(hrh.ManagedFields, func(e metav1.ManagedFieldsEntry) bool {
			if e.Manager == Name || e.FieldsV1 == nil {
				return false
			}
			owned, _ := e.FieldsV1.MarshalJSON()
			return bytes.Contains(owned, []byte(`"f:spec"`))
		})
}

func setLabels(hrh *v1alpha1.HelmReleaseHealth, changes map[string]*string) {
	for key, value := range changes {
		if value == nil {
			delete(hrh.Labels, key)
		} else {
			metav1.SetMetaDataLabel(&hrh.ObjectMeta, key, *value)
		}
	}
}
