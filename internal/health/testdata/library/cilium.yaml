- case: CiliumNetworkPolicy, no status
  expect: Current
  object:
    apiVersion: cilium.io/v2
    kind: CiliumNetworkPolicy
    metadata: {generation: 2}
- case: CiliumLoadBalancerIPPool, no status
  expect: Current
  object:
    apiVersion: cilium.io/v2
    kind: CiliumLoadBalancerIPPool
    metadata: {generation: 2}
