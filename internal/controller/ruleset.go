// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"context"
	"fmt"

	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/cel"
	"github.com/fluxaddons/helm-health-controller/internal/health"
)

// ruleSetReconciler only reports whether a HealthRuleSet compiles. Releases use
// its rules whatever its status says.
type ruleSetReconciler struct {
	client.Client
	compiler *cel.Compiler
}

func (r *ruleSetReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	set := &v1alpha1.HealthRuleSet{}
	if err := r.Get(ctx, req.NamespacedName, set); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before, total := set.Status.DeepCopy(), len(set.Spec.HealthCheckExprs)
	ready := metav1.Condition{
		Type: v1alpha1.ReadyCondition, Status: metav1.ConditionTrue, ObservedGeneration: set.Generation,
		Reason: v1alpha1.SucceededReason, Message: fmt.Sprintf("%d of %d rules compile", total, total),
	}
	if errs := health.NewSource(r.compiler, health.RuleSetPrefix+set.Name, set.Spec.HealthCheckExprs).Errors(); len(errs) > 0 {
		ready.Status, ready.Reason = metav1.ConditionFalse, health.ReasonFor(errs[0])
		ready.Message = fmt.Sprintf("%s (%d of %d rules compile)", health.Clean(errs[0].Error()), total-len(errs), total)
		stalled := ready
		stalled.Type, stalled.Status = meta.StalledCondition, metav1.ConditionTrue
		apimeta.SetStatusCondition(&set.Status.Conditions, stalled)
	} else {
		apimeta.RemoveStatusCondition(&set.Status.Conditions, meta.StalledCondition)
	}
	apimeta.SetStatusCondition(&set.Status.Conditions, ready)
	set.Status.ObservedGeneration = set.Generation
	if equality.Semantic.DeepEqual(*before, set.Status) {
		return ctrl.Result{}, nil
	}
	// Every shard writes the same status, so all but one of them conflict.
	if err := r.Status().Update(ctx, set); !apierrors.IsConflict(err) {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, nil
}
