# A network attachment is configuration that the CNI plugin reads.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: multus
  annotations:
    health.fluxaddons.io/source: https://github.com/k8snetworkplumbingwg/multus-cni
spec:
  healthCheckExprs:
    - {apiVersion: k8s.cni.cncf.io/v1, kind: NetworkAttachmentDefinition, current: "true", ignoreObservedGeneration: true}
