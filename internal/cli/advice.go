// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/internal/cli/manifest"
)

var (
	errNoCRD = errors.New("the cluster has no HelmReleaseHealth CRD; install helm-health-controller, " +
		"or try 'flux-health explain NAME', which needs only Flux")
	errNoFlux = errors.New("the cluster does not serve helm.toolkit.fluxcd.io/v2 HelmReleases; install Flux, or check --context")

	refusal = regexp.MustCompile(`User "(.*)" cannot (\w+) resource "([^"]*)" in API group "[^"]*" (.*?)(:|$)`)
)

// advise turns the error of a request into one line that says what to do.
func (s *session) advise(err error) error {
	var (
		request *url.Error
		network *net.OpError
	)
	switch {
	case apierrors.IsForbidden(err):
		m := refusal.FindStringSubmatch(err.Error())
		if m == nil {
			return fmt.Errorf("%w; ask an administrator", err)
		}
		instead := "check -n and --context"
		if m[4] == "at the cluster scope" {
			instead = "name a namespace with -n"
		}
		return fmt.Errorf("%s may not %s %s %s; ask for that permission, or %s", m[1], m[2], m[3], strings.ReplaceAll(m[4], `"`, ""), instead)
	case apierrors.IsUnauthorized(err):
		return fmt.Errorf("the cluster at %s does not accept your credentials; log in again, or check --context", s.config.Host)
	case errors.As(err, &request):
		why := request.Err.Error()
		if request.Timeout() {
			why = "no answer in time"
		} else if errors.As(err, &network) {
			why = strings.TrimPrefix(network.Err.Error(), "connect: ")
		}
		return fmt.Errorf("cannot reach the cluster at %s (%s); check that it is up, and --context", s.config.Host, why)
	}
	return err
}

// refused reports whether asking again would not help.
func refused(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) || errors.Is(err, errNoCRD) || errors.Is(err, errNoFlux)
}

// list returns notServed if the cluster does not have the kind.
func (s *session) list(ctx context.Context, list client.ObjectList, notServed error, options ...client.ListOption) error {
	err := s.List(ctx, list, options...)
	if apierrors.IsNotFound(err) {
		return notServed
	}
	return err
}

// find reads an object, and returns nil if there is none.
func find[T any, P interface {
	*T
	client.Object
}](ctx context.Context, s *session, namespace, name string) (P, error) {
	object := P(new(T))
	if err := s.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, object); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return object, nil
}

// notFound says what was probably meant by a name that none of the list's kind has.
func (s *session) notFound(ctx context.Context, kind, name string, list client.ObjectList, notServed error, otherwise string) error {
	err := s.list(ctx, list, notServed)
	if apierrors.IsForbidden(err) {
		err = s.list(ctx, list, notServed, client.InNamespace(s.namespace))
	}
	if errors.Is(err, notServed) {
		return err
	}
	var here, elsewhere []string
	_ = apimeta.EachListItem(list, func(item runtime.Object) error {
		switch o, _ := item.(metav1.Object); {
		case o.GetNamespace() == s.namespace:
			here = append(here, o.GetName())
		case o.GetName() == name:
			elsewhere = append(elsewhere, "-n "+o.GetNamespace())
		}
		return nil
	})
	if near := manifest.Closest(name, slices.Sorted(slices.Values(here))); len(elsewhere) > 0 {
		otherwise = "try " + strings.Join(elsewhere[:min(len(elsewhere), 3)], " or ")
	} else if near != "" {
		otherwise = "did you mean " + near + "?"
	}
	return fmt.Errorf("no %s %s in namespace %s; %s", kind, name, s.namespace, otherwise)
}
