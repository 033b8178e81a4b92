# The operator reports a plain Ready condition, which needs no rule.
- case: GrafanaInstance, ready
  expect: Current
  object:
    apiVersion: grafana-org-operator.kubitus-project.gitlab.io/v1beta1
    kind: GrafanaInstance
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: GrafanaInstance, ready for an older spec
  expect: InProgress
  object:
    apiVersion: grafana-org-operator.kubitus-project.gitlab.io/v1beta1
    kind: GrafanaInstance
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: GrafanaInstance, failed
  expect: Failed
  object:
    apiVersion: grafana-org-operator.kubitus-project.gitlab.io/v1beta1
    kind: GrafanaInstance
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False", reason: Failed, observedGeneration: 1}]}
- case: GrafanaInstance, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: grafana-org-operator.kubitus-project.gitlab.io/v1beta1
    kind: GrafanaInstance
    metadata: {generation: 1}
- case: GrafanaOrg, ready
  expect: Current
  object:
    apiVersion: grafana-org-operator.kubitus-project.gitlab.io/v1beta1
    kind: GrafanaOrg
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: GrafanaOrg, ready for an older spec
  expect: InProgress
  object:
    apiVersion: grafana-org-operator.kubitus-project.gitlab.io/v1beta1
    kind: GrafanaOrg
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: GrafanaOrg, failed
  expect: Failed
  object:
    apiVersion: grafana-org-operator.kubitus-project.gitlab.io/v1beta1
    kind: GrafanaOrg
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False", reason: Failed, observedGeneration: 1}]}
- case: GrafanaOrg, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: grafana-org-operator.kubitus-project.gitlab.io/v1beta1
    kind: GrafanaOrg
    metadata: {generation: 1}
