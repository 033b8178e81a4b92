- case: EventSource that is deployed
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: EventSource, metadata: {generation: 2}, status: {conditions: [{type: Deployed, status: "True"}]}}
- case: Sensor that is deployed
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: Sensor, metadata: {generation: 2}, status: {conditions: [{type: Deployed, status: "True"}]}}
- case: EventBus that is deployed
  expect: Current
  object: {apiVersion: argoproj.io/v1alpha1, kind: EventBus, metadata: {generation: 2}, status: {conditions: [{type: Deployed, status: "True"}]}}
- case: EventSource just initialised
  expect: InProgress
  object: {apiVersion: argoproj.io/v1alpha1, kind: EventSource, metadata: {generation: 2}, status: {conditions: [{type: Deployed, status: "Unknown"}, {type: SourcesProvided, status: "True"}]}}
- case: EventSource waiting for its bus
  expect: InProgress
  object: {apiVersion: argoproj.io/v1alpha1, kind: EventSource, metadata: {generation: 2}, status: {conditions: [{type: Deployed, status: "False", reason: EventBusNotReady}]}}
- case: EventSource with an invalid source
  expect: Failed
  object: {apiVersion: argoproj.io/v1alpha1, kind: EventSource, metadata: {generation: 2}, status: {conditions: [{type: Deployed, status: "True"}, {type: SourcesProvided, status: "False", reason: InvalidEventSource}]}}
