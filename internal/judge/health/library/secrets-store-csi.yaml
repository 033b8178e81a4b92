# The driver reports mounts on separate objects, never on the class.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: secrets-store-csi
  annotations:
    health.fluxaddons.io/source: https://github.com/kubernetes-sigs/secrets-store-csi-driver
spec:
  healthCheckExprs:
    - {apiVersion: secrets-store.csi.x-k8s.io/v1, kind: SecretProviderClass, current: "true", ignoreObservedGeneration: true}
