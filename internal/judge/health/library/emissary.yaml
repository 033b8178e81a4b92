# Only Host and Mapping can have a status, and a default installation writes none.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: emissary
  annotations:
    health.fluxaddons.io/source: https://github.com/emissary-ingress/emissary
spec:
  healthCheckExprs:
    - &state
      apiVersion: getambassador.io/v3alpha1
      kind: Host
      failed: statusOrEmpty.?state.orValue('') == 'Error'
      current: >-
        !(statusOrEmpty.?state.orValue('') in ['Pending', 'Inactive'])
    - {<<: *state, kind: Mapping}
    - {apiVersion: getambassador.io/v3alpha1, kind: AuthService, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: ConsulResolver, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: DevPortal, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: KubernetesEndpointResolver, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: KubernetesServiceResolver, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: Listener, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: LogService, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: Module, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: RateLimitService, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: TCPMapping, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: TLSContext, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: getambassador.io/v3alpha1, kind: TracingService, current: "true", ignoreObservedGeneration: true}
