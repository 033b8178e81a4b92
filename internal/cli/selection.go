// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

var errNoSelection = errors.New("give a NAME, -l SELECTOR or --all")

// selection holds the flags that pick objects other than by name.
type selection struct {
	all, allNamespaces bool
	selector           string
}

func (sel *selection) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&sel.allNamespaces, "all-namespaces", "A", false, "look in every namespace")
	cmd.Flags().StringVarP(&sel.selector, "selector", "l", "", "label selector, such as team=data")
	// flux calls it so.
	cmd.Flags().StringVar(&sel.selector, "label-selector", "", "the same as --selector")
	cmd.Flags().Lookup("label-selector").Hidden = true
}

// addWithAll is for the commands that must be told to take everything.
func (sel *selection) addWithAll(cmd *cobra.Command) {
	sel.addTo(cmd)
	cmd.Flags().BoolVar(&sel.all, "all", false, "take every HelmReleaseHealth in the namespace")
}

// parse refuses names beside flags that would ignore them.
func (sel *selection) parse(names []string) (labels.Selector, error) {
	if len(names) > 0 && (sel.all || sel.allNamespaces || sel.selector != "") {
		return nil, errors.New("a NAME does not go with -A, -l or --all; give its namespace with -n")
	}
	selector, err := labels.Parse(sel.selector)
	if err != nil {
		return nil, fmt.Errorf("-l takes a label selector such as team=data: %w", err)
	}
	return selector, nil
}

func (sel *selection) options(s *session, names []string) ([]client.ListOption, error) {
	selector, err := sel.parse(names)
	options := []client.ListOption{client.MatchingLabelsSelector{Selector: selector}}
	if !sel.allNamespaces {
		options = append(options, client.InNamespace(s.namespace))
	}
	return options, err
}

func (sel *selection) where(s *session) string {
	where := "in namespace " + s.namespace
	if sel.allNamespaces {
		where = "in any namespace"
	}
	if sel.selector != "" {
		where += " matches " + sel.selector
	}
	return where
}

// gates returns the named or the selected gates, and never none.
func (sel *selection) gates(ctx context.Context, s *session, names []string) ([]v1alpha1.HelmReleaseHealth, error) {
	options, err := sel.options(s, names)
	if err != nil {
		return nil, err
	}
	var list v1alpha1.HelmReleaseHealthList
	for i, name := range names {
		if slices.Index(names, name) == i {
			hrh, err := s.gate(ctx, name)
			if err != nil {
				return nil, err
			}
			list.Items = append(list.Items, *hrh)
		}
	}
	if len(names) > 0 {
		return list.Items, nil
	}
	if !sel.all && sel.selector == "" {
		return nil, errNoSelection
	}
	if err = s.list(ctx, &list, errNoCRD, options...); err == nil && len(list.Items) == 0 {
		err = fmt.Errorf("no HelmReleaseHealth %s; 'flux-health get -A' lists them", sel.where(s))
	}
	return list.Items, err
}

// gate returns the HelmReleaseHealth of a name, or an error that says what to do.
func (s *session) gate(ctx context.Context, name string) (*v1alpha1.HelmReleaseHealth, error) {
	hrh, err := find[v1alpha1.HelmReleaseHealth](ctx, s, s.namespace, name)
	if hrh != nil || err != nil {
		return hrh, err
	}
	var list v1alpha1.HelmReleaseHealthList
	err = s.notFound(ctx, v1alpha1.HelmReleaseHealthKind, name, &list, errNoCRD, "'flux-health get -A' lists them")
	if hr, _ := find[helmv2.HelmRelease](ctx, s, s.namespace, name); hr == nil || errors.Is(err, errNoCRD) {
		return nil, err
	}
	for _, other := range list.Items {
		if other.Namespace == s.namespace && other.Spec.HelmReleaseRef.Name == name {
			return nil, fmt.Errorf("the HelmReleaseHealth of HelmRelease %s is called %s; use that name", name, other.Name)
		}
	}
	return nil, fmt.Errorf("HelmRelease %[1]s has no HelmReleaseHealth; 'flux-health create %[1]s' makes one, and 'explain' needs none", name)
}

func (s *session) noRelease(ctx context.Context, name string) error {
	return s.notFound(ctx, helmv2.HelmReleaseKind, name, &helmv2.HelmReleaseList{}, errNoFlux, "'flux get helmreleases -A' lists them")
}

// shortName leaves out the home namespace.
func shortName(namespace, name, home string) string {
	if namespace == home {
		return name
	}
	return namespace + "/" + name
}
