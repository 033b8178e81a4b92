# The status holds only member counts for each rack.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: rook-cassandra
  annotations:
    health.fluxaddons.io/source: https://github.com/rook/cassandra
spec:
  healthCheckExprs:
    - apiVersion: cassandra.rook.io/v1alpha1
      kind: Cluster
      current: >-
        size(status.racks) > 0 && spec.datacenter.racks.all(r, r.name in status.racks &&
        status.racks[r.name].members == r.members && status.racks[r.name].readyMembers == r.members)
