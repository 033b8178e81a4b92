# ExternalDNS records only the generation that it has read, and only if it watches this kind. Nothing says whether the
# records exist.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: external-dns
  annotations:
    health.fluxaddons.io/source: https://github.com/kubernetes-sigs/external-dns
spec:
  healthCheckExprs:
    - apiVersion: externaldns.k8s.io/v1alpha1
      kind: DNSEndpoint
      current: "true"
