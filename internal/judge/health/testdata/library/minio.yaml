- case: Tenant, green
  expect: Current
  object:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: {generation: 1}
    status: {currentState: Initialized, healthStatus: green}
- case: Tenant, healing with quorum
  expect: Current
  object:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: {generation: 1}
    status: {currentState: Initialized, healthStatus: yellow}
- case: Tenant, drives have not reported
  expect: InProgress
  object:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: {generation: 1}
    status: {currentState: Initialized, healthStatus: red}
- case: Tenant, provisioning
  expect: InProgress
  object:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: {generation: 1}
    status: {currentState: Provisioning initial users}
- case: Tenant, restarting
  expect: InProgress
  object:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: {generation: 1}
    status: {currentState: Restarting MinIO}
- case: Tenant, no state yet
  expect: InProgress
  object:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: {generation: 1}
    status: {currentState: ""}
- case: Tenant, quorum lost
  expect: Failed
  object:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: {generation: 1}
    status: {currentState: Initialized, healthStatus: red, drivesOffline: 3}
- case: Tenant, bad credentials
  expect: Failed
  object:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: {generation: 1}
    status: {currentState: Tenant credentials are not set properly}
- case: Tenant restarting with a quorum
  expect: InProgress serving
  object:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: {generation: 1}
    spec: {}
    status: {currentState: Restarting MinIO, healthStatus: yellow}
