- case: Function serving
  expect: Current
  object: {apiVersion: openfaas.com/v1, kind: Function, metadata: {generation: 2}, spec: {}, status: {replicas: 1, conditions: [{type: Ready, status: "True", observedGeneration: 2}, {type: Healthy, status: "True", observedGeneration: 2}]}}
- case: Function starting
  expect: InProgress
  object: {apiVersion: openfaas.com/v1, kind: Function, metadata: {generation: 2}, spec: {}, status: {replicas: 1, conditions: [{type: Ready, status: "True", observedGeneration: 2}, {type: Healthy, status: "False", observedGeneration: 2}]}}
- case: Function with no pod yet
  expect: InProgress
  object: {apiVersion: openfaas.com/v1, kind: Function, metadata: {generation: 2}, spec: {}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}, {type: Healthy, status: "False", observedGeneration: 2}]}}
- case: Function serving an older spec
  expect: InProgress
  object: {apiVersion: openfaas.com/v1, kind: Function, metadata: {generation: 2}, spec: {}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}, {type: Healthy, status: "True", observedGeneration: 1}]}}
- case: Function scaled to zero
  expect: Current
  object: {apiVersion: openfaas.com/v1, kind: Function, metadata: {generation: 2}, spec: {labels: {com.openfaas.scale.zero: "true"}}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}, {type: Healthy, status: "False", observedGeneration: 2}]}}
- case: Function stalled
  expect: Failed
  object: {apiVersion: openfaas.com/v1, kind: Function, metadata: {generation: 2}, spec: {}, status: {conditions: [{type: Reconciling, status: "True", observedGeneration: 2}, {type: Stalled, status: "True", observedGeneration: 2}]}}
