# Most Cilium configuration has no status. Where there are conditions, older releases omit them.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: cilium
  annotations:
    health.fluxaddons.io/source: https://github.com/cilium/cilium
spec:
  healthCheckExprs:
    # A rule would wait for ever where there is no status, so a fault reported here is not seen.
    - {apiVersion: cilium.io/v2, kind: CiliumNetworkPolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2, kind: CiliumClusterwideNetworkPolicy, current: "true", ignoreObservedGeneration: true}
    # A rule would wait for ever where there is no status, so a fault reported here is not seen.
    - {apiVersion: cilium.io/v2, kind: CiliumLoadBalancerIPPool, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2, kind: CiliumBGPClusterConfig, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: cilium.io/v2, kind: CiliumBGPPeerConfig, current: "true", ignoreObservedGeneration: true}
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
