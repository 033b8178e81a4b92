- case: Jaeger, Running
  expect: Current
  object:
    apiVersion: jaegertracing.io/v1
    kind: Jaeger
    metadata: {generation: 1}
    status: {phase: Running}
- case: Jaeger, Failed
  expect: Failed
  object:
    apiVersion: jaegertracing.io/v1
    kind: Jaeger
    metadata: {generation: 1}
    status: {phase: Failed}
- case: Jaeger, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: jaegertracing.io/v1
    kind: Jaeger
    metadata: {generation: 1}
