# Istio configuration has no status unless analysis, ambient mode or health checks write one.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: istio
  annotations:
    health.fluxaddons.io/source: https://github.com/istio/api
spec:
  healthCheckExprs:
    # A rule would wait for ever where there is no status, so a fault reported here is not seen.
    - {apiVersion: networking.istio.io/v1, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: security.istio.io/v1, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: telemetry.istio.io/v1, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: extensions.istio.io/v1alpha1, current: "true", ignoreObservedGeneration: true}
    # The state is a word or its protobuf number.
    - apiVersion: install.istio.io/v1alpha1
      kind: IstioOperator
      failed: string(status.status) in ['ERROR', '4', 'ACTION_REQUIRED', '5']
      current: string(status.status) in ['HEALTHY', '3']
