- case: SparkApplication, running
  expect: Current
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {generation: 1}
    spec: {executor: {instances: 2}}
    status: {applicationState: {state: RUNNING}, executorState: {a: RUNNING, b: FAILED, c: RUNNING}}
- case: SparkApplication, completed
  expect: Current
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {generation: 1}
    spec: {executor: {instances: 2}}
    status: {applicationState: {state: COMPLETED}}
- case: SparkApplication, dynamic allocation at its minimum
  expect: Current
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {generation: 1}
    spec: {executor: {instances: 2}, dynamicAllocation: {enabled: true, minExecutors: 1}}
    status: {applicationState: {state: RUNNING}, executorState: {a: RUNNING}}
- case: SparkApplication, dynamic allocation through sparkConf
  expect: Current
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {generation: 1}
    spec: {executor: {instances: 2}, sparkConf: {spark.dynamicAllocation.enabled: "true"}}
    status: {applicationState: {state: RUNNING}}
- case: SparkApplication, waiting for an executor
  expect: InProgress
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {generation: 1}
    spec: {executor: {instances: 2}}
    status: {applicationState: {state: RUNNING}, executorState: {a: RUNNING, b: PENDING}}
- case: SparkApplication, submitted
  expect: InProgress
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {generation: 1}
    spec: {executor: {instances: 2}}
    status: {applicationState: {state: SUBMITTED}}
- case: SparkApplication, suspended
  expect: InProgress
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {generation: 1}
    spec: {executor: {instances: 2}}
    status: {applicationState: {state: SUSPENDED}}
- case: SparkApplication, failed
  expect: Failed
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {generation: 1}
    spec: {executor: {instances: 2}}
    status: {applicationState: {state: FAILED}}
- case: SparkApplication, not submitted
  expect: Failed
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {generation: 1}
    spec: {executor: {instances: 2}}
    status: {applicationState: {state: SUBMISSION_FAILED}}
- case: ScheduledSparkApplication, scheduled
  expect: Current
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: ScheduledSparkApplication
    metadata: {generation: 1}
    status: {scheduleState: Scheduled}
- case: ScheduledSparkApplication, created suspended
  expect: Current stopped
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: ScheduledSparkApplication
    metadata: {generation: 1}
    spec: {suspend: true}
- case: ScheduledSparkApplication, validating
  expect: InProgress
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: ScheduledSparkApplication
    metadata: {generation: 1}
    status: {scheduleState: Validating}
- case: ScheduledSparkApplication, a bad schedule
  expect: Failed
  object:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: ScheduledSparkApplication
    metadata: {generation: 1}
    spec: {schedule: never}
    status: {scheduleState: FailedValidation}
- case: SparkConnect, Ready
  expect: Current
  object:
    apiVersion: sparkoperator.k8s.io/v1alpha1
    kind: SparkConnect
    metadata: {generation: 1}
    status: {state: Ready}
- case: SparkConnect, Provisioning
  expect: InProgress
  object:
    apiVersion: sparkoperator.k8s.io/v1alpha1
    kind: SparkConnect
    metadata: {generation: 1}
    status: {state: Provisioning}
- case: SparkConnect, NotReady
  expect: InProgress
  object:
    apiVersion: sparkoperator.k8s.io/v1alpha1
    kind: SparkConnect
    metadata: {generation: 1}
    status: {state: NotReady}
- case: SparkConnect, Failed
  expect: Failed
  object:
    apiVersion: sparkoperator.k8s.io/v1alpha1
    kind: SparkConnect
    metadata: {generation: 1}
    status: {state: Failed}
- case: SparkConnect, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: sparkoperator.k8s.io/v1alpha1
    kind: SparkConnect
    metadata: {generation: 1}
