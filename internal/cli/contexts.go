// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
)

// contexts is the value of --contexts: names of kubeconfig contexts, or globs.
type contexts []string

func (c *contexts) addTo(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar((*[]string)(c), "contexts", nil, "ask these kubeconfig contexts at once, such as a,b or 'prod-*'")
}

// connect returns a session for each context, in the order given. It makes no request.
func (c contexts) connect(k *kube) ([]*session, error) {
	if *k.flags.Context != "" {
		return nil, errors.New("--contexts does not go with --context")
	}
	config, err := k.flags.ToRawKubeConfigLoader().RawConfig()
	if err != nil {
		return nil, fmt.Errorf("the kubeconfig is not usable: %w", err)
	}
	known := slices.Sorted(maps.Keys(config.Contexts))
	var sessions []*session
	for _, pattern := range c {
		// A context's name can have slashes, which a glob for files would not match.
		glob := regexp.MustCompile("^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern)) + "$")
		if !slices.ContainsFunc(known, glob.MatchString) {
			return nil, fmt.Errorf("no context matches %q; 'kubectl config get-contexts' lists them", pattern)
		}
		for _, name := range known {
			if !glob.MatchString(name) || slices.ContainsFunc(sessions, func(s *session) bool { return s.context == name }) {
				continue
			}
			s, err := k.in(name).connect()
			if err != nil {
				return nil, fmt.Errorf("context %s: %w", name, err)
			}
			s.context, sessions = name, append(sessions, s)
		}
	}
	return sessions, nil
}

// in returns the same flags for another context.
func (k *kube) in(name string) *kube {
	flags := genericclioptions.NewConfigFlags(true)
	flags.CacheDir, flags.Context = nil, &name
	flags.KubeConfig, flags.Namespace, flags.Timeout = k.flags.KubeConfig, k.flags.Namespace, k.flags.Timeout
	flags.Impersonate, flags.ImpersonateGroup, flags.ImpersonateUID = k.flags.Impersonate, k.flags.ImpersonateGroup, k.flags.ImpersonateUID
	return &kube{flags: flags, clouds: k.clouds, kubeconfigAccount: k.kubeconfigAccount}
}

// prefix leads a line about one of several clusters.
func (s *session) prefix() string {
	if s.context == "" {
		return ""
	}
	return s.context + ": "
}

// runIn is run for a command that also takes --contexts.
func (k *kube) runIn(c *contexts, one func(*cobra.Command, *session, []string) error, many func(*cobra.Command, []*session, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if len(*c) == 0 {
			return k.run(one)(cmd, args)
		}
		sessions, err := c.connect(k)
		if err != nil {
			return err
		}
		return many(cmd, sessions, args)
	}
}
