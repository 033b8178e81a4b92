# The install beside Flux. The namespace is Flux's, so it is not among the resources: removal must not delete it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: flux-system
resources:
  - ../crd
  - ../rbac
  - ../manager
# Never add app.kubernetes.io/part-of: flux, by which `flux uninstall` finds what to delete.
labels:
  - pairs:
      app.kubernetes.io/name: helm-health-controller
