// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// Users' scripts rely on these commands, flags and defaults of release 0.1. The list may only grow.
func TestCompatCommands(t *testing.T) {
	const (
		selects = " all-namespaces,A=false selector,l="
		prints  = " output,o=table"
		waits   = " timeout=5m0s"
	)
	g := NewWithT(t)
	for name, flags := range map[string]string{
		"get":     "no-header=false status-selector=[] watch,w=false" + selects + prints,
		"explain": "all=false as-release=false default-service-account= rules=[]" + prints,
		"graph":   "output,o=text" + selects,
		"wait":    "all=false allow-missing=false chart-version=" + selects + prints + waits,
		"check":   prints,
		"create": "export=false grace-period=0s interval=10m0s label=[] mirror=false output,o= policy= " +
			"progress-deadline=10m0s release= rules=[] stable-for=0s",
		"reconcile": "all=false wait=true" + selects + waits,
		"suspend":   "all=false" + selects,
		"resume":    "all=false wait=true" + selects + waits,
		"lint":      "filename,f=[] strict=false" + prints,
		"eval":      "filename,f=[] rules=[]" + prints,
		"version":   prints,
	} {
		cmd, _, err := NewRoot().Find([]string{name})
		g.Expect(err).NotTo(HaveOccurred())
		for flag := range strings.FieldsSeq(flags) {
			names, value, _ := strings.Cut(flag, "=")
			long, short, _ := strings.Cut(names, ",")
			g.Expect(cmd.Flag(long)).To(HaveField("DefValue", value), "%s --%s", name, long)
			if short != "" {
				g.Expect(cmd.Flag(long).Shorthand).To(Equal(short), "%s --%s", name, long)
			}
		}
	}
	g.Expect([]int{ExitOK, ExitUnhealthy, ExitError}).To(Equal([]int{0, 1, 2}))
}
