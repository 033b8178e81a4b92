- case: SealedSecret that is unsealed
  expect: Current
  object:
    apiVersion: bitnami.com/v1alpha1
    kind: SealedSecret
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Synced, status: "True"}]}
- case: SealedSecret with an edit not yet seen
  expect: InProgress
  object:
    apiVersion: bitnami.com/v1alpha1
    kind: SealedSecret
    metadata: {generation: 2}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Synced, status: "True"}]}
- case: SealedSecret that cannot be unsealed
  expect: Failed
  object:
    apiVersion: bitnami.com/v1alpha1
    kind: SealedSecret
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Synced, status: "False"}]}
