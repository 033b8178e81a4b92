- case: Integration, serving
  expect: Current
  object:
    apiVersion: camel.apache.org/v1
    kind: Integration
    metadata: {generation: 1}
    status: {phase: Running, conditions: [{type: Ready, status: "True"}, {type: CronJobAvailable, status: "False"}]}
- case: Integration, built only
  expect: Current
  object:
    apiVersion: camel.apache.org/v1
    kind: Integration
    metadata: {generation: 1}
    status: {phase: Build Complete}
- case: Integration, starting
  expect: InProgress
  object:
    apiVersion: camel.apache.org/v1
    kind: Integration
    metadata: {generation: 1}
    status: {phase: Running, conditions: [{type: Ready, status: "False", reason: DeploymentProgressing}]}
- case: Integration, building
  expect: InProgress
  object:
    apiVersion: camel.apache.org/v1
    kind: Integration
    metadata: {generation: 1}
    status: {phase: Building Kit}
- case: Integration, in error
  expect: Failed
  object:
    apiVersion: camel.apache.org/v1
    kind: Integration
    metadata: {generation: 1}
    status: {phase: Error}
- case: Integration, crashing
  expect: Failed
  object:
    apiVersion: camel.apache.org/v1
    kind: Integration
    metadata: {generation: 1}
    status: {phase: Running, conditions: [{type: Ready, status: "False", reason: Error}]}
- case: Pipe, ready
  expect: Current
  object:
    apiVersion: camel.apache.org/v1
    kind: Pipe
    metadata: {generation: 1}
    status: {phase: Ready, conditions: [{type: Ready, status: "True"}]}
- case: Pipe, in error
  expect: Failed
  object:
    apiVersion: camel.apache.org/v1
    kind: Pipe
    metadata: {generation: 1}
    status: {phase: Error}
- case: Pipe, starting
  expect: InProgress
  object:
    apiVersion: camel.apache.org/v1
    kind: Pipe
    metadata: {generation: 1}
    status: {phase: Ready, conditions: [{type: Ready, status: "False"}]}
- case: Pipe, creating
  expect: InProgress
  object:
    apiVersion: camel.apache.org/v1
    kind: Pipe
    metadata: {generation: 1}
    status: {phase: Creating}
- case: KameletBinding, ready
  expect: Current
  object:
    apiVersion: camel.apache.org/v1
    kind: KameletBinding
    metadata: {generation: 1}
    status: {phase: Ready, conditions: [{type: Ready, status: "True"}]}
- case: KameletBinding, in error
  expect: Failed
  object:
    apiVersion: camel.apache.org/v1
    kind: KameletBinding
    metadata: {generation: 1}
    status: {phase: Error}
- case: IntegrationPlatform, Ready
  expect: Current
  object:
    apiVersion: camel.apache.org/v1
    kind: IntegrationPlatform
    metadata: {generation: 1}
    status: {phase: Ready}
- case: IntegrationPlatform, Creating
  expect: InProgress
  object:
    apiVersion: camel.apache.org/v1
    kind: IntegrationPlatform
    metadata: {generation: 1}
    status: {phase: Creating}
- case: IntegrationPlatform, Error
  expect: Failed
  object:
    apiVersion: camel.apache.org/v1
    kind: IntegrationPlatform
    metadata: {generation: 1}
    status: {phase: Error}
- case: IntegrationPlatform, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: camel.apache.org/v1
    kind: IntegrationPlatform
    metadata: {generation: 1}
- case: IntegrationKit, Ready
  expect: Current
  object:
    apiVersion: camel.apache.org/v1
    kind: IntegrationKit
    metadata: {generation: 1}
    status: {phase: Ready}
- case: IntegrationKit, Error
  expect: Failed
  object:
    apiVersion: camel.apache.org/v1
    kind: IntegrationKit
    metadata: {generation: 1}
    status: {phase: Error}
- case: CamelCatalog, Ready
  expect: Current
  object:
    apiVersion: camel.apache.org/v1
    kind: CamelCatalog
    metadata: {generation: 1}
    status: {phase: Ready}
- case: CamelCatalog, Error
  expect: Failed
  object:
    apiVersion: camel.apache.org/v1
    kind: CamelCatalog
    metadata: {generation: 1}
    status: {phase: Error}
- case: Build, Succeeded
  expect: Current
  object:
    apiVersion: camel.apache.org/v1
    kind: Build
    metadata: {generation: 1}
    status: {phase: Succeeded}
- case: Build, Scheduling
  expect: InProgress
  object:
    apiVersion: camel.apache.org/v1
    kind: Build
    metadata: {generation: 1}
    status: {phase: Scheduling}
- case: Build, Running
  expect: InProgress
  object:
    apiVersion: camel.apache.org/v1
    kind: Build
    metadata: {generation: 1}
    status: {phase: Running}
- case: Build, Failed
  expect: Failed
  object:
    apiVersion: camel.apache.org/v1
    kind: Build
    metadata: {generation: 1}
    status: {phase: Failed}
- case: Build, Error
  expect: Failed
  object:
    apiVersion: camel.apache.org/v1
    kind: Build
    metadata: {generation: 1}
    status: {phase: Error}
- case: Build, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: camel.apache.org/v1
    kind: Build
    metadata: {generation: 1}
