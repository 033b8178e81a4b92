// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxaddons/helm-health-controller/e2e/standin"
)

// FluxNamespace is the RUNTIME_NAMESPACE of Flux and of the manager.
const FluxNamespace = "flux-system"

// FluxOptions configure Flux. Without them its controllers run with their default flags.
type FluxOptions struct {
	// DefaultServiceAccount is helm-controller's --default-service-account.
	DefaultServiceAccount string
	// HelmArgs and KustomizeArgs are more flags for the real controllers. HelmArgs also show in the Deployment.
	HelmArgs, KustomizeArgs []string
	// NoKustomize leaves out kustomize-controller, for a test that removes its CRD.
	NoKustomize bool
}

// Flux is the controllers in FLUX_BIN_DIR or, without that variable, the stand-in for helm-controller.
type Flux struct {
	// Real is false for the stand-in, with which there are no Kustomizations and no notifications.
	Real bool
	// EventsURL is notification-controller's event receiver, or empty.
	EventsURL string

	cluster   *Cluster
	processes []*Process
	ports     ports
	// stopStandIn ends the stand-in and waits for it.
	stopStandIn func() error
}

func startFlux(cluster *Cluster, opts FluxOptions) (*Flux, error) {
	dir := os.Getenv("FLUX_BIN_DIR")
	f := &Flux{Real: dir != "", cluster: cluster}
	helmArgs := opts.HelmArgs
	if opts.DefaultServiceAccount != "" {
		helmArgs = append([]string{"--default-service-account=" + opts.DefaultServiceAccount}, helmArgs...)
	}
	var err error
	if f.Real {
		helmArgs, err = f.startControllers(dir, helmArgs, opts)
	} else {
		err = f.startStandIn(opts)
	}
	if err == nil {
		err = cluster.Client.Create(context.Background(), helmControllerDeployment(helmArgs))
	}
	if err != nil {
		return nil, errors.Join(err, f.stop())
	}
	return f, nil
}

// startControllers returns all the arguments that helm-controller got.
func (f *Flux) startControllers(dir string, helmArgs []string, opts FluxOptions) ([]string, error) {
	if !filepath.IsAbs(dir) {
		dir = Path(dir)
	}
	if err := WriteKubeconfig(f.cluster.file("flux.kubeconfig"), f.cluster.ConfigFor(FluxUser)); err != nil {
		return nil, err
	}
	addresses, err := f.ports.take(2)
	if err != nil {
		return nil, err
	}
	f.EventsURL = "http://" + addresses[0] + "/"
	if _, err := f.startController(dir, "notification-controller", "--events-addr="+addresses[0], "--receiverAddr="+addresses[1]); err != nil {
		return nil, err
	}
	events := []string{"--events-addr=" + f.EventsURL}
	if !opts.NoKustomize {
		if _, err := f.startController(dir, "kustomize-controller", append(events, opts.KustomizeArgs...)...); err != nil {
			return nil, err
		}
	}
	return f.startController(dir, "helm-controller", append(events, helmArgs...)...)
}

func (f *Flux) startController(dir, name string, args ...string) ([]string, error) {
	addresses, err := f.ports.take(2)
	if err != nil {
		return nil, err
	}
	args = append([]string{"--metrics-addr=" + addresses[0], "--health-addr=" + addresses[1]}, args...)
	process := newProcess(f.cluster.Dir, filepath.Join(dir, name), args...)
	process.env = append(process.env, "KUBECONFIG="+f.cluster.file("flux.kubeconfig"), "RUNTIME_NAMESPACE="+FluxNamespace)
	process.ready = answersOK(http.DefaultClient, "http://"+addresses[1]+"/readyz")
	f.processes = append(f.processes, process)
	return args, process.Start()
}

func (f *Flux) startStandIn(opts FluxOptions) error {
	log, err := os.Create(f.cluster.file("helm-controller.log"))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() {
		done <- standin.Run(ctx, f.cluster.ConfigFor(FluxUser), standin.Options{
			Scheme: f.cluster.Client.Scheme(), Log: slog.NewTextHandler(log, nil), DefaultServiceAccount: opts.DefaultServiceAccount,
		})
	}()
	f.stopStandIn = func() error {
		cancel()
		if err := errors.Join(<-done, log.Close()); err != nil {
			return fmt.Errorf("the stand-in: %w", err)
		}
		return nil
	}
	return nil
}

// Log returns what helm-controller or its stand-in has logged, and then what kustomize-controller has.
func (f *Flux) Log() string {
	log := readLog(f.cluster.file("helm-controller.log"))
	if f.Real {
		log += readLog(f.cluster.file("kustomize-controller.log"))
	}
	return log
}

func (f *Flux) stop() error {
	var errs []error
	if f.stopStandIn != nil {
		errs = append(errs, f.stopStandIn())
	}
	for _, process := range f.processes {
		errs = append(errs, process.Kill())
	}
	f.ports.release()
	return errors.Join(errs...)
}

// helmControllerDeployment is what the manager reads to learn helm-controller's feature gates. No node runs it.
func helmControllerDeployment(args []string) *appsv1.Deployment {
	const name = "helm-controller"
	pods := map[string]string{"app": name}
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: FluxNamespace, Name: name, Labels: map[string]string{
			"app.kubernetes.io/component": name,
			"app.kubernetes.io/instance":  FluxNamespace,
			"app.kubernetes.io/part-of":   "flux",
			"control-plane":               "controller",
		}},
		Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: pods},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: pods},
				Spec:       corev1.PodSpec{NodeSelector: pods, Containers: []corev1.Container{{Name: "manager", Image: "fluxcd/" + name, Args: args}}},
			},
		},
	}
}
