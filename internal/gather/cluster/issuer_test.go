// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestAccount(t *testing.T) {
	for name, c := range map[string]struct {
		rules                LoginRules
		named, want, refusal string
	}{
		"its own identity":             {rules: LoginRules{OwnIdentity: true}},
		"no identity to lend":          {rules: LoginRules{ObjectLevel: true}, refusal: "--default-kubeconfig-service-account"},
		"a named account":              {rules: LoginRules{ObjectLevel: true, DefaultAccount: "default"}, named: "deployer", want: "deployer"},
		"the default before its own":   {rules: LoginRules{ObjectLevel: true, DefaultAccount: "default", OwnIdentity: true}, want: "default"},
		"no fallback without the gate": {rules: LoginRules{OwnIdentity: true}, named: "deployer", refusal: "ObjectLevelWorkloadIdentity"},
		"another namespace":            {rules: LoginRules{ObjectLevel: true}, named: "other/deployer", refusal: "bare name"},
		"a user name":                  {rules: LoginRules{ObjectLevel: true}, named: "system:serviceaccount:other:deployer", refusal: "bare name"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			if c.refusal != "" {
				g.Expect(c.rules.account(c.named)).Error().To(MatchError(ContainSubstring(c.refusal)))
			} else {
				g.Expect(c.rules.account(c.named)).To(Equal(c.want))
			}
		})
	}
}
