- case: Kafka that is ready, with a warning
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Warning, status: "True"}, {type: Ready, status: "True"}]}
- case: KafkaBridge that is ready, with a warning
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaBridge
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Warning, status: "True"}, {type: Ready, status: "True"}]}
- case: KafkaConnect that is ready, with a warning
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaConnect
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Warning, status: "True"}, {type: Ready, status: "True"}]}
- case: KafkaConnector that is ready, with a warning
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaConnector
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Warning, status: "True"}, {type: Ready, status: "True"}]}
- case: KafkaMirrorMaker2 that is ready, with a warning
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaMirrorMaker2
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Warning, status: "True"}, {type: Ready, status: "True"}]}
- case: KafkaTopic that is ready, with a warning
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaTopic
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Warning, status: "True"}, {type: Ready, status: "True"}]}
- case: KafkaUser that is ready, with a warning
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaUser
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Warning, status: "True"}, {type: Ready, status: "True"}]}
- case: Kafka being deployed
  expect: InProgress
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: NotReady, status: "True", reason: Creating}]}
- case: Kafka that is paused
  expect: InProgress
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: ReconciliationPaused, status: "True"}]}
- case: Kafka with an edit not yet seen
  expect: InProgress serving
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {generation: 2}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
- case: Kafka that is invalid
  expect: Failed
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: NotReady, status: "True", reason: InvalidResourceException}]}
- case: KafkaTopic that is unmanaged
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaTopic
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Unmanaged, status: "True"}]}
- case: KafkaTopic that Kafka refused
  expect: Failed
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaTopic
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: KafkaError}]}
- case: KafkaConnector with a failed task
  expect: Failed
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaConnector
    metadata: {generation: 1}
    spec: {}
    status: {connectorStatus: {connector: {state: RUNNING}, tasks: [{id: 0, state: FAILED}]}, conditions: [{type: Ready, status: "True"}]}
- case: KafkaMirrorMaker2 with a failed connector
  expect: Failed
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaMirrorMaker2
    metadata: {generation: 1}
    spec: {}
    status: {connectors: [{connector: {state: FAILED}}], conditions: [{type: Ready, status: "True"}]}
- case: KafkaNodePool with its nodes assigned
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
    metadata: {generation: 1}
    spec: {replicas: 3}
    status: {observedGeneration: 1, replicas: 3, conditions: []}
- case: KafkaNodePool that no Kafka has taken
  expect: InProgress
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
    metadata: {generation: 1}
    spec: {replicas: 3}
- case: KafkaNodePool held back from scaling down
  expect: InProgress serving
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
    metadata: {generation: 1}
    spec: {replicas: 3}
    status: {observedGeneration: 1, replicas: 4}
- case: KafkaNodePool in error
  expect: Failed
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
    metadata: {generation: 1}
    spec: {replicas: 3}
    status: {conditions: [{type: NotReady, status: "True"}]}
- case: KafkaRebalance that is done
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaRebalance
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True"}]}
- case: KafkaRebalance that awaits approval
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaRebalance
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: ProposalReady, status: "True"}]}
- case: KafkaRebalance used as a template
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaRebalance
    metadata: {generation: 1, annotations: {strimzi.io/rebalance-template: 'true'}}
    spec: {}
- case: KafkaRebalance about to approve itself
  expect: InProgress
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaRebalance
    metadata: {generation: 1, annotations: {strimzi.io/rebalance-auto-approval: 'true'}}
    spec: {}
    status: {conditions: [{type: ProposalReady, status: "True"}]}
- case: KafkaRebalance under way
  expect: InProgress
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaRebalance
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Rebalancing, status: "True"}]}
- case: KafkaRebalance in error
  expect: Failed
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaRebalance
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: NotReady, status: "True"}]}
- case: StrimziPodSet with every pod ready
  expect: Current
  object:
    apiVersion: core.strimzi.io/v1
    kind: StrimziPodSet
    metadata: {generation: 1}
    spec: {}
    status: {pods: 3, readyPods: 3, currentPods: 3}
- case: StrimziPodSet in a rolling update
  expect: InProgress serving
  object:
    apiVersion: core.strimzi.io/v1
    kind: StrimziPodSet
    metadata: {generation: 1}
    spec: {}
    status: {pods: 3, readyPods: 3, currentPods: 1}
- case: StrimziPodSet in error
  expect: Failed
  object:
    apiVersion: core.strimzi.io/v1
    kind: StrimziPodSet
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Error, status: 'true'}]}
- case: Kafka on its old version
  expect: InProgress serving
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {generation: 1}
    spec: {kafka: {version: 4.1.0}}
    status: {observedGeneration: 1, kafkaVersion: 4.0.0, conditions: [{type: Ready, status: "True"}]}
- case: Kafka on the version asked for
  expect: Current
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {generation: 1}
    spec: {kafka: {version: 4.1.0}}
    status: {observedGeneration: 1, kafkaVersion: 4.1.0, conditions: [{type: Ready, status: "True"}]}
- case: KafkaConnector stopped as asked
  expect: Current stopped
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaConnector
    metadata: {generation: 1}
    spec: {state: stopped}
    status: {connectorStatus: {connector: {state: STOPPED}}, conditions: [{type: Ready, status: "True"}]}
- case: StrimziPodSet with one pod of three
  expect: InProgress
  object:
    apiVersion: core.strimzi.io/v1
    kind: StrimziPodSet
    metadata: {generation: 1}
    spec: {}
    status: {pods: 3, currentPods: 3, readyPods: 1}
- case: Kafka just told to pause
  expect: InProgress serving
  object:
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {annotations: {strimzi.io/pause-reconciliation: "true"}}
    spec: {}
    status: {conditions: [{type: Ready, status: "True"}]}
