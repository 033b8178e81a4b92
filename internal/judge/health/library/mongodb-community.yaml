# The operator reports status.phase and no generation, so the version and the member count stand in for it.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: mongodb-community
  annotations:
    health.fluxaddons.io/source: https://github.com/mongodb/mongodb-kubernetes-operator
spec:
  healthCheckExprs:
    - apiVersion: mongodbcommunity.mongodb.com/v1
      kind: MongoDBCommunity
      failed: status.phase == 'Failed'
      current: >-
        status.phase == 'Running' && status.currentMongoDBMembers == spec.members &&
        status.?version.orValue('') in ['', spec.?version.orValue('')]
