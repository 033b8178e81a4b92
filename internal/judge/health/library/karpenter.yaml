# Ready sums up the other conditions: Unknown while Karpenter works, False on a fault. A pool also turns False while its
# node class is undecided.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: karpenter
  annotations:
    health.fluxaddons.io/source: https://github.com/kubernetes-sigs/karpenter
spec:
  healthCheckExprs:
    # Most releases that served v1beta1 wrote no conditions on pools and classes.
    - &ready
      apiVersion: karpenter.sh/v1
      kind: NodePool
      inProgress: >-
        status.?conditions.orValue([]).exists(c,
        c.type == 'Ready' && c.?observedGeneration.orValue(metadata.generation) < metadata.generation ||
        c.?reason.orValue('') == 'NodeClassReadinessUnknown' ||
        c.type in ['DisruptionReason', 'InstanceTerminating'] && c.status == 'True')
      failed: status.?conditions.orValue([]).exists(c, c.type in ['Ready', 'Launched'] && c.status == 'False')
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') ||
        apiVersion.endsWith('/v1beta1') && !has(status.conditions) &&
        (kind == 'NodePool' || has(status.subnets) && has(status.securityGroups) && has(status.amis))
      warning: >-
        status.conditions.exists(c, c.type == 'NodeRegistrationHealthy' && c.status == 'False') ?
        'its nodes fail to launch or to register' : ''
    - {<<: *ready, kind: NodeClaim}
    - {<<: *ready, apiVersion: karpenter.sh/v1alpha1, kind: NodeOverlay}
    - {<<: *ready, apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass}
