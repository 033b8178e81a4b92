- case: ZookeeperCluster, ready
  expect: Current
  object:
    apiVersion: zookeeper.pravega.io/v1beta1
    kind: ZookeeperCluster
    metadata: {generation: 1}
    spec: {replicas: 3}
    status: {replicas: 3, readyReplicas: 3, conditions: [{type: PodsReady, status: "True"}, {type: Upgrading, status: "False"}, {type: Error, status: "False"}]}
- case: ZookeeperCluster, members are still being added
  expect: InProgress
  object:
    apiVersion: zookeeper.pravega.io/v1beta1
    kind: ZookeeperCluster
    metadata: {generation: 1}
    spec: {replicas: 3}
    status: {replicas: 1, readyReplicas: 1}
- case: ZookeeperCluster, upgrading
  expect: InProgress serving
  object:
    apiVersion: zookeeper.pravega.io/v1beta1
    kind: ZookeeperCluster
    metadata: {generation: 1}
    spec: {replicas: 3}
    status: {replicas: 3, readyReplicas: 3, conditions: [{type: Upgrading, status: "True"}]}
- case: ZookeeperCluster, an upgrade failed
  expect: Failed
  object:
    apiVersion: zookeeper.pravega.io/v1beta1
    kind: ZookeeperCluster
    metadata: {generation: 1}
    spec: {replicas: 3}
    status: {conditions: [{type: Upgrading, status: "True"}, {type: Error, status: "True", reason: UpgradeFailed}]}
