// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package standin plays helm-controller where the real one is not at hand. It installs with the Helm SDK, waits with
// Flux's own poller, and writes status through Flux's own patch helper, so conditions land before the rest.
// A HelmRelease that uses a field it does not implement is refused, not half served.
package standin

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	"github.com/fluxcd/pkg/runtime/predicates"
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

const (
	fieldOwner = "helm-controller"
	// dependencyRetry is the default of helm-controller's --requeue-dependency.
	dependencyRetry = 30 * time.Second
	// A release that Helm waits on holds a worker, and tests leave many waiting.
	workers = 32
)

// Options configure the stand-in.
type Options struct {
	// Scheme must know Kubernetes' kinds, CustomResourceDefinitions and HelmReleases.
	Scheme *runtime.Scheme
	Log    slog.Handler
	// DefaultServiceAccount is helm-controller's --default-service-account.
	DefaultServiceAccount string
}

// Run reconciles the HelmReleases of a cluster until the context ends.
func Run(ctx context.Context, cfg *rest.Config, opts Options) error {
	// Other values are read at the next interval.
	watched := cache.ByObject{Label: labels.SelectorFromSet(labels.Set{meta.LabelKeyWatch: meta.LabelValueWatchEnabled})}
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
		Cache:      cache.Options{ByObject: map[client.Object]cache.ByObject{&corev1.ConfigMap{}: watched, &corev1.Secret{}: watched}},
		Scheme:     opts.Scheme,
		Logger:     logr.FromSlogHandler(opts.Log),
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: new(true)},
	})
	if err != nil {
		return fmt.Errorf("creating the stand-in: %w", err)
	}
	live, err := client.New(cfg, client.Options{Scheme: opts.Scheme})
	if err != nil {
		return fmt.Errorf("creating the stand-in's client: %w", err)
	}
	r := &reconciler{client: live, config: cfg, options: opts}
	err = ctrl.NewControllerManagedBy(mgr).
		For(&helmv2.HelmRelease{}, builder.WithPredicates(
			predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicates.ReconcileRequestedPredicate{}))).
		// helm-controller does not act on the edit of a source, or on a poll that finds nothing new.
		Watches(newHelmChart(), releasesThat(mgr.GetClient(), useChart), builder.WithPredicates(predicate.Funcs{
			UpdateFunc: func(e event.UpdateEvent) bool { return offerOf(e.ObjectOld) != offerOf(e.ObjectNew) },
		})).
		Watches(&corev1.ConfigMap{}, releasesThat(mgr.GetClient(), takeValuesFrom("ConfigMap"))).
		Watches(&corev1.Secret{}, releasesThat(mgr.GetClient(), takeValuesFrom("Secret"))).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](750*time.Millisecond, dependencyRetry),
		}).
		Complete(r)
	if err != nil {
		return fmt.Errorf("wiring the stand-in: %w", err)
	}
	return mgr.Start(ctx)
}

// releasesThat enqueues the HelmReleases that use the object that has changed.
func releasesThat(reader client.Reader, use func(*helmv2.HelmRelease, client.Object) bool) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) []ctrl.Request {
		var releases helmv2.HelmReleaseList
		if err := reader.List(ctx, &releases); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "listing HelmReleases")
			return nil
		}
		var requests []ctrl.Request
		for i := range releases.Items {
			if hr := &releases.Items[i]; use(hr, changed) {
				requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(hr)})
			}
		}
		return requests
	})
}

func useChart(hr *helmv2.HelmRelease, chart client.Object) bool {
	return chartKey(hr) == client.ObjectKeyFromObject(chart)
}

func takeValuesFrom(kind string) func(*helmv2.HelmRelease, client.Object) bool {
	return func(hr *helmv2.HelmRelease, values client.Object) bool {
		return hr.Namespace == values.GetNamespace() && slices.ContainsFunc(hr.Spec.ValuesFrom, func(ref meta.ValuesReference) bool {
			return ref.Kind == kind && ref.Name == values.GetName()
		})
	}
}
