- case: TempoStack, ready
  expect: Current
  object:
    apiVersion: tempo.grafana.com/v1alpha1
    kind: TempoStack
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "True"}, {type: Pending, status: "False"}]}
- case: TempoStack, misconfigured
  expect: Failed
  object:
    apiVersion: tempo.grafana.com/v1alpha1
    kind: TempoStack
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False"}, {type: ConfigurationError, status: "True"}]}
- case: TempoStack, pending
  expect: InProgress
  object:
    apiVersion: tempo.grafana.com/v1alpha1
    kind: TempoStack
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False"}, {type: Pending, status: "True"}]}
- case: TempoStack, failed
  expect: Failed
  object:
    apiVersion: tempo.grafana.com/v1alpha1
    kind: TempoStack
    metadata: {generation: 1}
    status: {conditions: [{type: Failed, status: "True"}]}
- case: TempoMonolithic, ready
  expect: Current
  object:
    apiVersion: tempo.grafana.com/v1alpha1
    kind: TempoMonolithic
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "True"}, {type: Pending, status: "False"}]}
- case: TempoMonolithic, misconfigured
  expect: Failed
  object:
    apiVersion: tempo.grafana.com/v1alpha1
    kind: TempoMonolithic
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False"}, {type: ConfigurationError, status: "True"}]}
