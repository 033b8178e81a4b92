// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package main

import (
	"io"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// Users' Deployments rely on these flags and defaults of release 0.1. The list may only grow.
func TestCompatFlags(t *testing.T) {
	g := NewWithT(t)
	flags := (&options{}).flagSet()
	for name, value := range map[string]string{
		"concurrent":                        "4",
		"default-service-account":           "",
		"enable-leader-election":            "false",
		"enable-pprof":                      "false",
		"events-addr":                       "",
		"graceful-shutdown-timeout":         "10m0s",
		"health-addr":                       ":9440",
		"insecure-kubeconfig-exec":          "false",
		"insecure-kubeconfig-tls":           "false",
		"kube-api-burst":                    "300",
		"kube-api-qps":                      "50",
		"leader-election-lease-duration":    "35s",
		"leader-election-release-on-cancel": "true",
		"leader-election-renew-deadline":    "30s",
		"leader-election-retry-period":      "5s",
		"log-encoding":                      "json",
		"log-level":                         "info",
		"max-retry-delay":                   "15m0s",
		"metrics-addr":                      ":8080",
		"min-retry-delay":                   "750ms",
		"version":                           "false",
		"wake-dependents":                   "auto",
		"watch-all-namespaces":              "true",
		"watch-label-selector":              "",
	} {
		g.Expect(flags.Lookup(name)).To(HaveField("DefValue", value), "--"+name)
	}
	for _, mode := range []string{"auto", "always", "never"} {
		g.Expect(flags.Set("wake-dependents", mode)).To(Succeed())
	}
}

func TestBadArguments(t *testing.T) {
	for arg, message := range map[string]string{
		"--no-such-flag":                "unknown flag: --no-such-flag",
		"serve":                         `unexpected argument "serve"`,
		"--concurrent=0":                "--concurrent must be at least 1",
		"--wake-dependents=sometimes":   "must be auto, always or never",
		"--watch-all-namespaces=false":  "needs the environment variable RUNTIME_NAMESPACE",
		"--watch-label-selector=a in (": "--watch-label-selector",
	} {
		_, err := parse([]string{arg}, "", io.Discard)
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(message)), arg)
	}
}

func TestVersionNeedsNoCluster(t *testing.T) {
	g := NewWithT(t)
	var out strings.Builder
	g.Expect(run(t.Context(), []string{"--version"}, "", &out)).To(Succeed())
	g.Expect(out.String()).To(MatchRegexp(`^helm-health-controller \S+\n$`))
}
