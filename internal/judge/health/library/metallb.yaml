# The configuration kinds have a status subresource that is empty, or only counts addresses.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: metallb
  annotations:
    health.fluxaddons.io/source: https://github.com/metallb/metallb
spec:
  healthCheckExprs:
    - {apiVersion: metallb.io/v1beta1, kind: BFDProfile, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: metallb.io/v1beta1, kind: BGPAdvertisement, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: metallb.io/v1beta1, kind: Community, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: metallb.io/v1beta1, kind: IPAddressPool, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: metallb.io/v1beta1, kind: L2Advertisement, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: metallb.io/v1beta2, kind: BGPPeer, current: "true", ignoreObservedGeneration: true}
