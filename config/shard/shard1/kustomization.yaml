# One more Deployment, with the service account of the main one.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: flux-system
nameSuffix: -shard1
resources:
  - ../../manager
labels:
  - includeSelectors: true
    pairs:
      app: helm-health-controller-shard1
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --watch-label-selector=sharding.fluxcd.io/key=shard1
