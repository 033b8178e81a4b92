- case: TargetGroupBinding, bound
  expect: Current
  object:
    apiVersion: elbv2.k8s.aws/v1beta1
    kind: TargetGroupBinding
    metadata: {generation: 2}
    status: {observedGeneration: 2}
- case: TargetGroupBinding, bound at an older generation
  expect: InProgress
  object:
    apiVersion: elbv2.k8s.aws/v1beta1
    kind: TargetGroupBinding
    metadata: {generation: 2}
    status: {observedGeneration: 1}
- case: TargetGroupBinding, cleanup failed
  expect: Failed
  object:
    apiVersion: elbv2.k8s.aws/v1beta1
    kind: TargetGroupBinding
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "False", reason: FailedCleanup}], observedGeneration: 2}
- case: TargetGroupBinding, no status
  expect: InProgress
  object:
    apiVersion: elbv2.k8s.aws/v1beta1
    kind: TargetGroupBinding
    metadata: {generation: 2}
- case: ListenerRuleConfiguration, accepted
  expect: Current
  object:
    apiVersion: gateway.k8s.aws/v1
    kind: ListenerRuleConfiguration
    metadata: {generation: 2}
    status: {accepted: true, observedGeneration: 2}
- case: ListenerRuleConfiguration, refused
  expect: Failed
  object:
    apiVersion: gateway.k8s.aws/v1
    kind: ListenerRuleConfiguration
    metadata: {generation: 2}
    status: {accepted: false, observedGeneration: 2}
- case: ListenerRuleConfiguration, no status
  expect: InProgress
  object:
    apiVersion: gateway.k8s.aws/v1
    kind: ListenerRuleConfiguration
    metadata: {generation: 2}
