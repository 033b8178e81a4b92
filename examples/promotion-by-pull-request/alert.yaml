# Apply this in the staging cluster. Each proven revision of shop starts a workflow in the repository.
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Provider
metadata:
  name: promote
spec:
  type: githubdispatch
  address: https://github.com/example/fleet
  secretRef:
    name: github # its key "token" may start workflows
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Alert
metadata:
  name: promote
spec:
  providerRef:
    name: promote
  eventSources:
    - kind: HelmRelease
      name: shop
  inclusionList: ["^Health gate [^ ]+: RevisionProven:"]
