- case: NodePool, ready
  expect: Current
  object:
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}
- case: NodePool, ready for an older generation
  expect: InProgress
  object:
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: NodePool, awaiting reconciliation
  expect: InProgress
  object:
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: Unknown, reason: AwaitingReconciliation, observedGeneration: 2}]}
- case: NodePool, its node class is undecided
  expect: InProgress
  object:
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {generation: 2}
    status:
      conditions:
        - {type: NodeClassReady, status: "False", reason: NodeClassReadinessUnknown, observedGeneration: 2}
        - {type: Ready, status: "False", reason: UnhealthyDependents, observedGeneration: 2}
- case: NodePool, its node class is missing
  expect: Failed
  object:
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {generation: 2}
    status:
      conditions:
        - {type: NodeClassReady, status: "False", reason: NodeClassNotFound, observedGeneration: 2}
        - {type: Ready, status: "False", reason: UnhealthyDependents, observedGeneration: 2}
- case: NodePool, no status
  expect: InProgress
  object:
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {generation: 2}
- case: NodeClaim, ready
  expect: Current
  object:
    apiVersion: karpenter.sh/v1
    kind: NodeClaim
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}
- case: NodeOverlay, ready
  expect: Current
  object:
    apiVersion: karpenter.sh/v1alpha1
    kind: NodeOverlay
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}
- case: EC2NodeClass, ready
  expect: Current
  object:
    apiVersion: karpenter.k8s.aws/v1
    kind: EC2NodeClass
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}
- case: NodeClaim, chosen for disruption
  expect: InProgress
  object:
    apiVersion: karpenter.sh/v1
    kind: NodeClaim
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True"}, {type: DisruptionReason, status: "True", reason: Drifted}]}
- case: NodeClaim, the launch failed
  expect: Failed
  object:
    apiVersion: karpenter.sh/v1
    kind: NodeClaim
    metadata: {generation: 2}
    status: {conditions: [{type: Launched, status: "False", reason: LaunchFailed}]}
- case: NodePool of a release without conditions
  expect: Current
  object:
    apiVersion: karpenter.sh/v1beta1
    kind: NodePool
    metadata: {generation: 1}
    spec: {}
    status: {resources: {cpu: "4"}}
- case: EC2NodeClass of a release without conditions
  expect: Current
  object:
    apiVersion: karpenter.k8s.aws/v1beta1
    kind: EC2NodeClass
    metadata: {generation: 1}
    spec: {}
    status: {subnets: [{id: a}], securityGroups: [{id: b}], amis: [{id: c}]}
- case: EC2NodeClass that found no subnet
  expect: InProgress
  object:
    apiVersion: karpenter.k8s.aws/v1beta1
    kind: EC2NodeClass
    metadata: {generation: 1}
    spec: {}
    status: {securityGroups: [{id: b}], amis: [{id: c}]}
- case: NodePool whose nodes do not join
  expect: Current
  warning: fail to launch
  object:
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True"}, {type: NodeRegistrationHealthy, status: "False"}]}
