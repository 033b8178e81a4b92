# The load balancer settings of GKE have an empty status type.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: gke-ingress
  annotations:
    health.fluxaddons.io/source: https://github.com/kubernetes/ingress-gce
spec:
  healthCheckExprs:
    - {apiVersion: cloud.google.com/v1, kind: BackendConfig, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: networking.gke.io/v1beta1, kind: FrontendConfig, current: "true", ignoreObservedGeneration: true}
    - apiVersion: networking.gke.io/v1
      kind: ServiceAttachment
      current: status.?serviceAttachmentURL.orValue('') != ''
