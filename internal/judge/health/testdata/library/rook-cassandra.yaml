- case: Cluster with every member ready
  expect: Current
  object:
    apiVersion: cassandra.rook.io/v1alpha1
    kind: Cluster
    metadata: {generation: 1}
    spec: {datacenter: {racks: [{name: a, members: 2}]}}
    status: {racks: {a: {members: 2, readyMembers: 2}}}
- case: Cluster that is still growing
  expect: InProgress
  object:
    apiVersion: cassandra.rook.io/v1alpha1
    kind: Cluster
    metadata: {generation: 1}
    spec: {datacenter: {racks: [{name: a, members: 2}]}}
    status: {racks: {a: {members: 1, readyMembers: 1}}}
- case: Cluster with a rack not yet created
  expect: InProgress
  object:
    apiVersion: cassandra.rook.io/v1alpha1
    kind: Cluster
    metadata: {generation: 1}
    spec: {datacenter: {racks: [{name: a, members: 1}, {name: b, members: 1}]}}
    status: {racks: {a: {members: 1, readyMembers: 1}}}
