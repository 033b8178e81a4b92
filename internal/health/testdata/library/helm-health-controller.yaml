- case: a gate that is open by policy
  expect: Current
  object: {apiVersion: health.fluxaddons.io/v1alpha1, kind: HelmReleaseHealth, metadata: {generation: 1}, status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", reason: Latched}, {type: Healthy, status: "False", reason: HealthCheckFailed}]}}
- case: not judged yet
  expect: InProgress
  object: {apiVersion: health.fluxaddons.io/v1alpha1, kind: HelmReleaseHealth, metadata: {generation: 1}, status: {observedGeneration: -1}}
- case: an object has failed
  expect: Failed
  object: {apiVersion: health.fluxaddons.io/v1alpha1, kind: HelmReleaseHealth, metadata: {generation: 1}, status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: HealthCheckFailed}]}}
- case: a rule set with a broken entry
  expect: Failed
  object: {apiVersion: health.fluxaddons.io/v1alpha1, kind: HealthRuleSet, metadata: {generation: 1}, status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: InvalidCELExpression}, {type: Stalled, status: "True", reason: InvalidCELExpression}]}}
