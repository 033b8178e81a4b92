# On a hub, production depends on staging. One commit can bump both: production upgrades once staging has been healthy
# on the new version for the soak time. It needs the admission policies, or `flux-health adopt`.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthProfile
metadata:
  name: soak
spec:
  selector:
    matchLabels: {stage: staging}
  template:
    gate: {stableFor: 30m}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: shop-staging
  labels:
    stage: staging
    health.fluxaddons.io/enabled: "true"
spec:
  interval: 10m
  releaseName: shop
  kubeConfig:
    secretRef: {name: staging}
  chartRef: {kind: HelmChart, name: shop}
  values: {tag: "1.0"}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: shop-production
  labels:
    health.fluxaddons.io/enabled: "true"
spec:
  interval: 10m
  releaseName: shop
  kubeConfig:
    secretRef: {name: production}
  chartRef: {kind: HelmChart, name: shop}
  values: {tag: "1.0"}
  dependsOn:
    - name: shop-staging
