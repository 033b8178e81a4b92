// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"testing"

	fluxcel "github.com/fluxcd/pkg/runtime/cel"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// Flux Operator does not run here. The test does what it does with a dependency: it
// reads the object, and evaluates readyExpr on the object's top-level fields.
func TestGuideGatesAResourceSet(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	var set struct {
		Spec struct {
			DependsOn []struct {
				APIVersion, Kind, Name, ReadyExpr string
				Ready                             bool
			}
		}
	}
	s.Must(yaml.Unmarshal([]byte(guideBlock(s, "expressions.md", "A ResourceSet waits for a seal")), &set))
	s.Expect(set.Spec.DependsOn).To(HaveExactElements(HaveField("Ready", true)))
	dependency := set.Spec.DependsOn[0]
	expression, err := fluxcel.NewExpression(dependency.ReadyExpr)
	s.Must(err)
	passes := func() (bool, error) {
		object, err := s.Get(s.Object(dependency.APIVersion, dependency.Kind, dependency.Name))()
		s.Must(err)
		return expression.EvaluateBoolean(t.Context(), object.Object)
	}

	installDatabase(s, "db", harness.DisableWait)
	s.Expect(passes()).To(BeFalse())
	s.Observe(s.Database("db"), running)
	s.Eventually(passes).Should(BeTrue())
	s.Release("db", harness.DisableWait, "values: {size: 2}")
	s.Expect(passes()).To(BeFalse())
	s.ExpectRelease("db", harness.BeReady(), harness.HaveRevision(2))
	s.Expect(passes()).To(BeFalse())
	s.Observe(s.Database("db"), running)
	s.Eventually(passes).Should(BeTrue())
}
