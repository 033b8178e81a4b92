- case: CiliumNetworkPolicy, Valid is True
  expect: Current
  object:
    apiVersion: cilium.io/v2
    kind: CiliumNetworkPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "True"}]}
- case: CiliumNetworkPolicy, Valid is False
  expect: Failed
  object:
    apiVersion: cilium.io/v2
    kind: CiliumNetworkPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "False"}]}
- case: CiliumNetworkPolicy, Valid is Unknown
  expect: InProgress
  object:
    apiVersion: cilium.io/v2
    kind: CiliumNetworkPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: Unknown}]}
- case: CiliumNetworkPolicy, no status
  expect: Current
  object:
    apiVersion: cilium.io/v2
    kind: CiliumNetworkPolicy
    metadata: {generation: 2}
- case: CiliumClusterwideNetworkPolicy, Valid is True
  expect: Current
  object:
    apiVersion: cilium.io/v2
    kind: CiliumClusterwideNetworkPolicy
    metadata: {generation: 2}
    status: {conditions: [{type: Valid, status: "True"}]}
- case: CiliumLoadBalancerIPPool, no fault
  expect: Current
  object:
    apiVersion: cilium.io/v2
    kind: CiliumLoadBalancerIPPool
    metadata: {generation: 2}
    status: {conditions: [{type: cilium.io/PoolConflict, status: "False"}, {type: cilium.io/IPsTotal, status: Unknown}]}
- case: CiliumLoadBalancerIPPool, overlapping another pool
  expect: Failed
  object:
    apiVersion: cilium.io/v2
    kind: CiliumLoadBalancerIPPool
    metadata: {generation: 2}
    status: {conditions: [{type: cilium.io/PoolConflict, status: "True"}]}
- case: CiliumLoadBalancerIPPool, no status
  expect: Current
  object:
    apiVersion: cilium.io/v2
    kind: CiliumLoadBalancerIPPool
    metadata: {generation: 2}
- case: CiliumBGPClusterConfig, no fault
  expect: Current
  object:
    apiVersion: cilium.io/v2
    kind: CiliumBGPClusterConfig
    metadata: {generation: 2}
    status: {conditions: [{type: cilium.io/PoolConflict, status: "False"}, {type: cilium.io/IPsTotal, status: Unknown}]}
- case: CiliumBGPPeerConfig, no fault
  expect: Current
  object:
    apiVersion: cilium.io/v2
    kind: CiliumBGPPeerConfig
    metadata: {generation: 2}
    status: {conditions: [{type: cilium.io/PoolConflict, status: "False"}, {type: cilium.io/IPsTotal, status: Unknown}]}
- case: CiliumBGPClusterConfig, a peer configuration is missing
  expect: Failed
  object:
    apiVersion: cilium.io/v2
    kind: CiliumBGPClusterConfig
    metadata: {generation: 2}
    status: {conditions: [{type: cilium.io/MissingPeerConfigs, status: "True"}]}
