# A HelmChartConfig only holds values for the HelmChart of the same name.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: k3s-helm
  annotations:
    health.fluxaddons.io/source: https://github.com/k3s-io/helm-controller
spec:
  healthCheckExprs:
    - {apiVersion: helm.cattle.io/v1, kind: HelmChartConfig, current: "true", ignoreObservedGeneration: true}
