// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

const namespace = "default"

// story is the demo's script. After its first error the remaining steps do nothing.
type story struct {
	env     *harness.Env
	kubectl string
	err     error
}

func (s *story) tell(ctx context.Context) error {
	for _, chart := range []harness.Chart{harness.DatabaseChart("db", "1.0.0"), harness.AppChart("app", "1.0.0")} {
		if err := s.env.Artifacts.PublishChart(ctx, namespace, chart); err != nil {
			return err
		}
	}

	s.say("1. Install a database chart, its HelmReleaseHealth, and an app that depends on it.")
	s.run(ctx, "apply", "-f", "examples/quickstart/database.yaml", "-f", "examples/quickstart/app.yaml")
	s.await(ctx, "db", &helmv2.HelmRelease{}, harness.BeReady())

	s.say("2. The database fails to start. Flux calls its release Ready, but the gate holds the app.")
	s.operate(ctx, `{"phase":"Failed","lastError":"disk full"}`)
	s.await(ctx, "db", &v1alpha1.HelmReleaseHealth{}, harness.BeNotReady(v1alpha1.HealthCheckFailedReason))
	s.await(ctx, "app", &helmv2.HelmRelease{}, harness.BeNotReady(helmv2.DependencyNotReadyReason))
	s.run(ctx, "get", "helmreleases,helmreleasehealths")

	s.say("3. The database recovers. The gate opens and the app is installed.")
	s.operate(ctx, `{"phase":"Running","lastError":null}`)
	s.await(ctx, "app", &helmv2.HelmRelease{}, harness.BeReady())
	s.run(ctx, "get", "helmreleases,helmreleasehealths")

	s.say("4. Later it fails again. Flux sees nothing, but the gate closes: the app stays, and its next upgrade waits.")
	s.operate(ctx, `{"phase":"Failed","lastError":"replication broken"}`)
	s.await(ctx, "db", &v1alpha1.HelmReleaseHealth{}, harness.BeNotReady(v1alpha1.HealthCheckFailedReason))
	s.await(ctx, "db", &helmv2.HelmRelease{}, gomega.Not(harness.HaveSealAnnotation("db")))
	s.run(ctx, "get", "helmreleases,helmreleasehealths")
	return s.err
}

func (s *story) say(text string) {
	if s.err == nil {
		fmt.Printf("\n%s\n", text)
	}
}

// operate plays the database's operator.
func (s *story) operate(ctx context.Context, status string) {
	s.run(ctx, "patch", "database", "db", "--subresource=status", "--type=merge", "-p", `{"status":`+status+`}`)
}

// run shows a kubectl command and its output.
func (s *story) run(ctx context.Context, args ...string) {
	if s.err != nil {
		return
	}
	shown := "kubectl"
	for _, arg := range args {
		if strings.Contains(arg, `"`) {
			arg = "'" + arg + "'"
		}
		shown += " " + arg
	}
	fmt.Printf("\n$ %s\n", shown)
	cmd := exec.CommandContext(ctx, s.kubectl, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = harness.Path(), os.Stdout, os.Stderr
	cmd.Env = append(os.Environ(), "KUBECONFIG="+s.env.Kubeconfig, "HOME="+s.env.Dir)
	if err := cmd.Run(); err != nil {
		s.err = fmt.Errorf("%s: %w", shown, err)
	}
}

func (s *story) await(ctx context.Context, name string, kind client.Object, matcher types.GomegaMatcher) {
	if s.err != nil {
		return
	}
	obj := kind
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, 2*time.Minute, true, func(ctx context.Context) (bool, error) {
		// Decoding into a used object would keep annotations that have since gone.
		obj = kind.DeepCopyObject().(client.Object)
		if err := s.env.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, obj); err != nil {
			return false, err
		}
		return matcher.Match(obj)
	})
	if err != nil {
		s.err = fmt.Errorf("waiting for %s: %w\n%s", name, err, matcher.FailureMessage(obj))
	}
}
