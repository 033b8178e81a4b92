- case: AtlasSchema, applied
  expect: Current
  object:
    apiVersion: db.atlasgo.io/v1alpha1
    kind: AtlasSchema
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "True", reason: Applied}]}
- case: AtlasSchema, a step failed
  expect: Failed
  object:
    apiVersion: db.atlasgo.io/v1alpha1
    kind: AtlasSchema
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False", reason: Migrating}]}
- case: AtlasSchema, reconciling
  expect: InProgress
  object:
    apiVersion: db.atlasgo.io/v1alpha1
    kind: AtlasSchema
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False", reason: Reconciling}]}
- case: AtlasSchema, waiting for approval
  expect: InProgress
  object:
    apiVersion: db.atlasgo.io/v1alpha1
    kind: AtlasSchema
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False", reason: ApprovalPending}]}
- case: AtlasSchema, retrying a step
  expect: InProgress
  object:
    apiVersion: db.atlasgo.io/v1alpha1
    kind: AtlasSchema
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False", reason: ProtectedFlowError}, {type: Reconciling, status: "True"}]}
- case: AtlasSchema, applied for an older spec
  expect: InProgress
  object:
    apiVersion: db.atlasgo.io/v1alpha1
    kind: AtlasSchema
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", reason: Applied, observedGeneration: 1}]}
- case: AtlasMigration, applied
  expect: Current
  object:
    apiVersion: db.atlasgo.io/v1alpha1
    kind: AtlasMigration
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "True", reason: Applied}]}
- case: AtlasMigration, a step failed
  expect: Failed
  object:
    apiVersion: db.atlasgo.io/v1alpha1
    kind: AtlasMigration
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False", reason: Migrating}]}
