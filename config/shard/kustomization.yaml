# The default install, which leaves alone whatever has Flux's shard label, and one shard. Copy shard1/ for more.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../default
  - shard1
patches:
  - target: {kind: Deployment, labelSelector: app=helm-health-controller}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --watch-label-selector=!sharding.fluxcd.io/key
