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
- case: HelmReleaseHealth held open past its deadline
  expect: Current
  object:
    apiVersion: health.fluxaddons.io/v1alpha1
    kind: HelmReleaseHealth
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", reason: Overridden}, {type: Stalled, status: "True", reason: ProgressDeadlineExceeded}]}
- case: HelmReleaseHealth open while its release serves
  expect: Current
  object:
    apiVersion: health.fluxaddons.io/v1alpha1
    kind: HelmReleaseHealth
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", reason: Serving}, {type: Healthy, status: "False", reason: Progressing}]}
- case: HelmReleaseHealth open, and just edited
  expect: InProgress serving
  object:
    apiVersion: health.fluxaddons.io/v1alpha1
    kind: HelmReleaseHealth
    metadata: {generation: 2}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", reason: Succeeded}]}
