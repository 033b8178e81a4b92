# A claim and its bucket are usable only while Bound.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: objectbucket
  annotations:
    health.fluxaddons.io/source: https://github.com/kube-object-storage/lib-bucket-provisioner
spec:
  healthCheckExprs:
    - &bound
      apiVersion: objectbucket.io/v1alpha1
      kind: ObjectBucketClaim
      failed: status.phase == 'Failed'
      current: status.phase == 'Bound'
    - {<<: *bound, kind: ObjectBucket}
