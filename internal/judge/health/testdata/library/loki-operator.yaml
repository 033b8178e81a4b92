- case: LokiStack, ready with a warning
  expect: Current
  object:
    apiVersion: loki.grafana.com/v1
    kind: LokiStack
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "True"}, {type: Pending, status: "False"}, {type: Warning, status: "True"}]}
- case: LokiStack, pending
  expect: InProgress
  object:
    apiVersion: loki.grafana.com/v1
    kind: LokiStack
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False"}, {type: Pending, status: "True"}]}
- case: LokiStack, misconfigured
  expect: Failed
  object:
    apiVersion: loki.grafana.com/v1
    kind: LokiStack
    metadata: {generation: 1}
    status: {conditions: [{type: Degraded, status: "True"}]}
- case: LokiStack, a pod failed
  expect: Failed
  object:
    apiVersion: loki.grafana.com/v1
    kind: LokiStack
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "False"}, {type: Failed, status: "True"}]}
