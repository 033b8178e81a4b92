# Most Cilium configuration has no status. Where there are conditions, older releases omit them, so only a reported
# fault blocks.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: cilium
  annotations:
    health.fluxaddons.io/source: https://github.com/cilium/cilium
spec:
  healthCheckExprs:
    - &policy
      apiVersion: cilium.io/v2
      kind: CiliumNetworkPolicy
      failed: statusOrEmpty.?conditions.orValue([]).exists(c, c.type == 'Valid' && c.status == 'False')
      current: >-
        !statusOrEmpty.?conditions.orValue([]).exists(c, c.type == 'Valid' && c.status != 'True')
    - {<<: *policy, kind: CiliumClusterwideNetworkPolicy}
    - &fault
      apiVersion: cilium.io/v2
      kind: CiliumLoadBalancerIPPool
      failed: >-
        statusOrEmpty.?conditions.orValue([]).exists(c, c.status == 'True' && c.type.matches('^cilium[.]io/(PoolConflict|Conflicting|Missing)'))
      current: "true"
    - {<<: *fault, kind: CiliumBGPClusterConfig}
    - {<<: *fault, kind: CiliumBGPPeerConfig}
    - {apiVersion: cilium.io/v2, kind: CiliumBGPAdvertisement, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2, kind: CiliumBGPNodeConfigOverride, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2, kind: CiliumCIDRGroup, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2, kind: CiliumClusterwideEnvoyConfig, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2, kind: CiliumEgressGatewayPolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2, kind: CiliumEnvoyConfig, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2, kind: CiliumLocalRedirectPolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2, kind: CiliumNodeConfig, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2alpha1, kind: CiliumBGPPeeringPolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2alpha1, kind: CiliumL2AnnouncementPolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2alpha1, kind: CiliumPodIPPool, current: "true", ignoreObservedGeneration: true}
