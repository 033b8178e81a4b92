- case: RecordingRuleGroupSet, synced
  expect: Current
  object:
    apiVersion: coralogix.com/v1alpha1
    kind: RecordingRuleGroupSet
    metadata: {generation: 1}
    status: {conditions: [{type: RemoteSynced, status: "True", observedGeneration: 1}]}
- case: RecordingRuleGroupSet, refused
  expect: Failed
  object:
    apiVersion: coralogix.com/v1alpha1
    kind: RecordingRuleGroupSet
    metadata: {generation: 1}
    status: {conditions: [{type: RemoteSynced, status: "False", reason: RemoteCreationFailed, observedGeneration: 1}]}
- case: RecordingRuleGroupSet, synced for an older spec
  expect: InProgress
  object:
    apiVersion: coralogix.com/v1alpha1
    kind: RecordingRuleGroupSet
    metadata: {generation: 2}
    status: {conditions: [{type: RemoteSynced, status: "True", observedGeneration: 1}]}
- case: RecordingRuleGroupSet, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: coralogix.com/v1alpha1
    kind: RecordingRuleGroupSet
    metadata: {generation: 1}
- case: Alert, synced
  expect: Current
  object:
    apiVersion: coralogix.com/v1alpha1
    kind: Alert
    metadata: {generation: 1}
    status: {conditions: [{type: RemoteSynced, status: "True", observedGeneration: 1}]}
- case: Alert, refused
  expect: Failed
  object:
    apiVersion: coralogix.com/v1alpha1
    kind: Alert
    metadata: {generation: 1}
    status: {conditions: [{type: RemoteSynced, status: "False", reason: RemoteCreationFailed, observedGeneration: 1}]}
- case: Dashboard, synced
  expect: Current
  object:
    apiVersion: coralogix.com/v1alpha1
    kind: Dashboard
    metadata: {generation: 1}
    status: {conditions: [{type: RemoteSynced, status: "True", observedGeneration: 1}]}
- case: Dashboard, refused
  expect: Failed
  object:
    apiVersion: coralogix.com/v1alpha1
    kind: Dashboard
    metadata: {generation: 1}
    status: {conditions: [{type: RemoteSynced, status: "False", reason: RemoteCreationFailed, observedGeneration: 1}]}
- case: RuleGroup, synced
  expect: Current
  object:
    apiVersion: coralogix.com/v1alpha1
    kind: RuleGroup
    metadata: {generation: 1}
    status: {conditions: [{type: RemoteSynced, status: "True", observedGeneration: 1}]}
- case: RuleGroup, refused
  expect: Failed
  object:
    apiVersion: coralogix.com/v1alpha1
    kind: RuleGroup
    metadata: {generation: 1}
    status: {conditions: [{type: RemoteSynced, status: "False", reason: RemoteCreationFailed, observedGeneration: 1}]}
