# Traefik reads its routing objects and never writes to them. Version 2 used the second group.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: traefik
  annotations:
    health.fluxaddons.io/source: https://github.com/traefik/traefik-helm-chart
spec:
  healthCheckExprs:
    - {apiVersion: traefik.io/v1alpha1, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: traefik.containo.us/v1alpha1, current: "true", ignoreObservedGeneration: true}
