- case: Kafka, running
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Kafka
    metadata: {generation: 1}
    status: {phase: RUNNING, replicas: 3, readyReplicas: 3}
- case: Kafka, provisioning
  expect: InProgress
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Kafka
    metadata: {generation: 1}
    status: {phase: PROVISIONING, replicas: 3, readyReplicas: 3}
- case: Kafka, a pod is down
  expect: InProgress
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Kafka
    metadata: {generation: 1}
    status: {phase: RUNNING, replicas: 3, readyReplicas: 2}
- case: Kafka, rolling
  expect: InProgress
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Kafka
    metadata: {generation: 1}
    status: {phase: RUNNING, conditions: [{type: platform.confluent.io/rolling, status: "True"}]}
- case: Kafka, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Kafka
    metadata: {generation: 1}
- case: KRaftController, running
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: KRaftController
    metadata: {generation: 1}
    status: {phase: RUNNING, replicas: 3, readyReplicas: 3}
- case: Zookeeper, running
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Zookeeper
    metadata: {generation: 1}
    status: {phase: RUNNING, replicas: 3, readyReplicas: 3}
- case: Connect, running
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Connect
    metadata: {generation: 1}
    status: {phase: RUNNING, replicas: 3, readyReplicas: 3}
- case: ControlCenter, running
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: ControlCenter
    metadata: {generation: 1}
    status: {phase: RUNNING, replicas: 3, readyReplicas: 3}
- case: KafkaRestProxy, running
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: KafkaRestProxy
    metadata: {generation: 1}
    status: {phase: RUNNING, replicas: 3, readyReplicas: 3}
- case: KsqlDB, running
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: KsqlDB
    metadata: {generation: 1}
    status: {phase: RUNNING, replicas: 3, readyReplicas: 3}
- case: SchemaRegistry, running
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: SchemaRegistry
    metadata: {generation: 1}
    status: {phase: RUNNING, replicas: 3, readyReplicas: 3}
- case: KafkaTopic, created
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: KafkaTopic
    metadata: {generation: 1}
    status: {conditions: [{type: platform.confluent.io/app-ready, status: "True", reason: Created}]}
- case: KafkaTopic, refused
  expect: Failed
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: KafkaTopic
    metadata: {generation: 1}
    status: {state: ERROR, conditions: [{type: platform.confluent.io/app-ready, status: "False", reason: CreateFailed}]}
- case: KafkaTopic, created by an older operator
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: KafkaTopic
    metadata: {generation: 1}
    status: {state: CREATED}
- case: KafkaTopic, not ready
  expect: InProgress
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: KafkaTopic
    metadata: {generation: 1}
    status: {state: CREATED, conditions: [{type: platform.confluent.io/app-ready, status: "False"}]}
- case: KafkaTopic, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: KafkaTopic
    metadata: {generation: 1}
- case: Schema, created
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Schema
    metadata: {generation: 1}
    status: {conditions: [{type: platform.confluent.io/app-ready, status: "True", reason: Created}]}
- case: Schema, refused
  expect: Failed
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Schema
    metadata: {generation: 1}
    status: {state: ERROR, conditions: [{type: platform.confluent.io/app-ready, status: "False", reason: CreateFailed}]}
- case: SchemaExporter, created
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: SchemaExporter
    metadata: {generation: 1}
    status: {conditions: [{type: platform.confluent.io/app-ready, status: "True", reason: Created}]}
- case: SchemaExporter, refused
  expect: Failed
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: SchemaExporter
    metadata: {generation: 1}
    status: {state: ERROR, conditions: [{type: platform.confluent.io/app-ready, status: "False", reason: CreateFailed}]}
- case: ClusterLink, created
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: ClusterLink
    metadata: {generation: 1}
    status: {conditions: [{type: platform.confluent.io/app-ready, status: "True", reason: Created}]}
- case: ClusterLink, refused
  expect: Failed
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: ClusterLink
    metadata: {generation: 1}
    status: {state: ERROR, conditions: [{type: platform.confluent.io/app-ready, status: "False", reason: CreateFailed}]}
- case: ConfluentRolebinding, created
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: ConfluentRolebinding
    metadata: {generation: 1}
    status: {conditions: [{type: platform.confluent.io/app-ready, status: "True", reason: Created}]}
- case: ConfluentRolebinding, refused
  expect: Failed
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: ConfluentRolebinding
    metadata: {generation: 1}
    status: {state: ERROR, conditions: [{type: platform.confluent.io/app-ready, status: "False", reason: CreateFailed}]}
- case: Connector, running
  expect: Current
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Connector
    metadata: {generation: 1}
    status: {state: CREATED, connectorState: RUNNING, tasksReady: 2/2}
- case: Connector, tasks are starting
  expect: InProgress
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Connector
    metadata: {generation: 1}
    status: {state: CREATED, connectorState: RUNNING, tasksReady: 1/2}
- case: Connector, paused
  expect: InProgress
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Connector
    metadata: {generation: 1}
    status: {state: CREATED, connectorState: PAUSED}
- case: Connector, refused
  expect: Failed
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Connector
    metadata: {generation: 1}
    status: {state: ERROR}
- case: Connector, crashed
  expect: Failed
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Connector
    metadata: {generation: 1}
    status: {state: CREATED, connectorState: FAILED}
- case: Connector, a task failed
  expect: Failed
  object:
    apiVersion: platform.confluent.io/v1beta1
    kind: Connector
    metadata: {generation: 1}
    status: {state: CREATED, connectorState: RUNNING, tasksReady: 1/2, failedTasksCount: 1}
