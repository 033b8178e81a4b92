- case: ClickHouseInstallation, Completed
  expect: Current
  object:
    apiVersion: clickhouse.altinity.com/v1
    kind: ClickHouseInstallation
    metadata: {generation: 1}
    status: {status: Completed}
- case: ClickHouseInstallation, InProgress
  expect: InProgress
  object:
    apiVersion: clickhouse.altinity.com/v1
    kind: ClickHouseInstallation
    metadata: {generation: 1}
    status: {status: InProgress}
- case: ClickHouseInstallation, Terminating
  expect: InProgress
  object:
    apiVersion: clickhouse.altinity.com/v1
    kind: ClickHouseInstallation
    metadata: {generation: 1}
    status: {status: Terminating}
- case: ClickHouseInstallation, Aborted
  expect: Failed
  object:
    apiVersion: clickhouse.altinity.com/v1
    kind: ClickHouseInstallation
    metadata: {generation: 1}
    status: {status: Aborted}
- case: ClickHouseInstallation, Failed
  expect: Failed
  object:
    apiVersion: clickhouse.altinity.com/v1
    kind: ClickHouseInstallation
    metadata: {generation: 1}
    status: {status: Failed}
- case: ClickHouseInstallation, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: clickhouse.altinity.com/v1
    kind: ClickHouseInstallation
    metadata: {generation: 1}
- case: ClickHouseKeeperInstallation, Completed
  expect: Current
  object:
    apiVersion: clickhouse-keeper.altinity.com/v1
    kind: ClickHouseKeeperInstallation
    metadata: {generation: 1}
    status: {status: Completed}
- case: ClickHouseKeeperInstallation, Aborted
  expect: Failed
  object:
    apiVersion: clickhouse-keeper.altinity.com/v1
    kind: ClickHouseKeeperInstallation
    metadata: {generation: 1}
    status: {status: Aborted}
