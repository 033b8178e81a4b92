- case: Stream, ready
  expect: Current
  object:
    apiVersion: jetstream.nats.io/v1beta2
    kind: Stream
    metadata: {generation: 1}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
- case: Stream, refused
  expect: Failed
  object:
    apiVersion: jetstream.nats.io/v1beta2
    kind: Stream
    metadata: {generation: 2}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: Errored}]}
- case: Stream, ready for an older spec
  expect: InProgress
  object:
    apiVersion: jetstream.nats.io/v1beta2
    kind: Stream
    metadata: {generation: 2}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
- case: Stream, reconciling
  expect: InProgress
  object:
    apiVersion: jetstream.nats.io/v1beta2
    kind: Stream
    metadata: {generation: 1}
    status: {conditions: [{type: Ready, status: "Unknown", reason: Reconciling}]}
- case: Consumer, ready
  expect: Current
  object:
    apiVersion: jetstream.nats.io/v1beta2
    kind: Consumer
    metadata: {generation: 1}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
- case: Consumer, refused
  expect: Failed
  object:
    apiVersion: jetstream.nats.io/v1beta2
    kind: Consumer
    metadata: {generation: 2}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: Errored}]}
- case: KeyValue, ready
  expect: Current
  object:
    apiVersion: jetstream.nats.io/v1beta2
    kind: KeyValue
    metadata: {generation: 1}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
- case: KeyValue, refused
  expect: Failed
  object:
    apiVersion: jetstream.nats.io/v1beta2
    kind: KeyValue
    metadata: {generation: 2}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: Errored}]}
- case: ObjectStore, ready
  expect: Current
  object:
    apiVersion: jetstream.nats.io/v1beta2
    kind: ObjectStore
    metadata: {generation: 1}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
- case: ObjectStore, refused
  expect: Failed
  object:
    apiVersion: jetstream.nats.io/v1beta2
    kind: ObjectStore
    metadata: {generation: 2}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: Errored}]}
