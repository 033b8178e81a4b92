# The admission policies of commit 746e12a.
#
# 1. A HelmRelease without the label gets its Namespace's. The annotation tells the copy from a label of its own.
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: helm-health-enrol
spec:
  policyName: helm-health-enrol
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata:
  name: helm-health-enrol
spec:
  failurePolicy: Ignore
  reinvocationPolicy: IfNeeded
  matchConstraints:
    namespaceSelector:
      matchExpressions:
        - {key: health.fluxaddons.io/enabled, operator: In, values: ["true", mirror]}
    resourceRules:
      - {apiGroups: [helm.toolkit.fluxcd.io], apiVersions: [v2], resources: [helmreleases], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: no-mirror
      expression: "!object.metadata.?labels['health.fluxaddons.io/mirror-of'].hasValue()"
    - name: not-being-deleted
      expression: "!has(object.metadata.deletionTimestamp)"
    - name: name-fits-a-gate
      expression: size(object.metadata.?name.orValue('')) <= 63
    - name: no-label-or-a-copy
      expression: >-
        !object.metadata.?labels['health.fluxaddons.io/enabled'].hasValue() ||
        object.metadata.?annotations['health.fluxaddons.io/inherited'].hasValue()
  variables:
    - name: inherited
      expression: namespaceObject.metadata.labels['health.fluxaddons.io/enabled']
    # What a policy adds has no field manager, so a label with one is the release's own.
    - name: own
      expression: >-
        object.metadata.?labels['health.fluxaddons.io/enabled'].hasValue() && (
          object.metadata.labels['health.fluxaddons.io/enabled'] != object.metadata.annotations['health.fluxaddons.io/inherited'] ||
          object.metadata.?managedFields.orValue([]).exists(m,
            m.?fieldsV1['f:metadata']['f:labels']['f:health.fluxaddons.io/enabled'].hasValue()))
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: >-
          variables.own ? [JSONPatch{op: 'remove', path: '/metadata/annotations/health.fluxaddons.io~1inherited'}] : [
            has(object.metadata.labels)
              ? JSONPatch{op: 'add', path: '/metadata/labels/health.fluxaddons.io~1enabled', value: variables.inherited}
              : JSONPatch{op: 'add', path: '/metadata/labels', value: {'health.fluxaddons.io/enabled': variables.inherited}},
            has(object.metadata.annotations)
              ? JSONPatch{op: 'add', path: '/metadata/annotations/health.fluxaddons.io~1inherited', value: variables.inherited}
              : JSONPatch{op: 'add', path: '/metadata/annotations', value: {'health.fluxaddons.io/inherited': variables.inherited}}
          ]
---
# 2. Each entry of a HelmRelease's dependsOn that has no readyExpr gets the general expression.
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: helm-health-depends-on
spec:
  policyName: helm-health-depends-on
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata:
  name: helm-health-depends-on
spec:
  failurePolicy: Ignore
  reinvocationPolicy: IfNeeded
  matchConstraints:
    resourceRules:
      - {apiGroups: [helm.toolkit.fluxcd.io], apiVersions: [v2], resources: [helmreleases], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: no-mirror
      expression: "!object.metadata.?labels['health.fluxaddons.io/mirror-of'].hasValue()"
    - name: not-being-deleted
      expression: "!has(object.metadata.deletionTimestamp)"
    - name: has-a-plain-entry
      expression: object.?spec.?dependsOn.orValue([]).exists(d, d.?readyExpr.orValue('') == '')
  variables:
    - name: readyExpr
      expression: |-
        """dep.metadata.generation == dep.status.observedGeneration &&
        dep.status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
        (!(dep.metadata.?annotations['health.fluxaddons.io/gated'].hasValue() ||
            dep.metadata.?labels['health.fluxaddons.io/enabled'].orValue('') in ['true', 'mirror'] &&
            size(dep.metadata.name) <= 63 && !('health.fluxaddons.io/mirror-of' in dep.metadata.labels)) ||
          has(dep.status.conditions) && dep.status.?history[0].hasValue() &&
          dep.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
            dep.metadata.?annotations['ready.health.fluxaddons.io/' + dep.metadata.name] ==
              optional.of(dep.status.history[0].digest + '@' + c.lastTransitionTime)) &&
          [dep.status.history[0]].exists(h,
            dep.status.?lastAttemptedRevision.orValue(h.chartVersion) == h.chartVersion &&
            [dep.status.?lastAttemptedConfigDigest.orValue('')].exists(d,
              d == h.configDigest || d.split(':')[0] != h.configDigest.split(':')[0])))"""
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: >-
          object.spec.dependsOn.transformList(i, d, d.?readyExpr.orValue('') == '',
            JSONPatch{op: 'add', path: '/spec/dependsOn/' + string(i) + '/readyExpr', value: variables.readyExpr})
---
# 3. A Kustomization that has no rule for HelmReleases gets the general rule, beside its own rules.
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: helm-health-kustomization-rule
spec:
  policyName: helm-health-kustomization-rule
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata:
  name: helm-health-kustomization-rule
spec:
  failurePolicy: Ignore
  reinvocationPolicy: IfNeeded
  matchConstraints:
    resourceRules:
      - {apiGroups: [kustomize.toolkit.fluxcd.io], apiVersions: [v1], resources: [kustomizations], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: not-being-deleted
      expression: "!has(object.metadata.deletionTimestamp)"
    - name: has-no-rule-for-releases
      expression: >-
        has(object.spec) && !object.spec.?healthCheckExprs.orValue([]).exists(r,
          r.?apiVersion.orValue('').startsWith('helm.toolkit.fluxcd.io/') && r.?kind.orValue('') in ['HelmRelease', ''])
  variables:
    - name: rule
      expression: |-
        {'apiVersion': 'helm.toolkit.fluxcd.io/v2', 'kind': 'HelmRelease', 'current':
        """!has(metadata.deletionTimestamp) &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status != 'True' ||
          c.type in ['Reconciling', 'Stalled'] && c.status == 'True') &&
        (!(metadata.?annotations['health.fluxaddons.io/gated'].hasValue() ||
            metadata.?labels['health.fluxaddons.io/enabled'].orValue('') in ['true', 'mirror'] &&
            size(metadata.name) <= 63 && !('health.fluxaddons.io/mirror-of' in metadata.labels)) ||
          has(status.conditions) && status.?history[0].hasValue() &&
          status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
            metadata.?annotations['ready.health.fluxaddons.io/' + metadata.name] ==
              optional.of(status.history[0].digest + '@' + c.lastTransitionTime)) &&
          [status.history[0]].exists(h,
            status.?lastAttemptedRevision.orValue(h.chartVersion) == h.chartVersion &&
            [status.?lastAttemptedConfigDigest.orValue('')].exists(d,
              d == h.configDigest || d.split(':')[0] != h.configDigest.split(':')[0])))""",
        'failed':
        """!has(metadata.deletionTimestamp) && (
          status.?conditions.orValue([]).filter(c, c.type in ['Reconciling', 'Stalled'] && c.status == 'True')
            [?0].type == optional.of('Stalled') ||
          (metadata.?annotations['health.fluxaddons.io/gated'].hasValue() ||
            metadata.?labels['health.fluxaddons.io/enabled'].orValue('') in ['true', 'mirror'] &&
            size(metadata.name) <= 63 && !('health.fluxaddons.io/mirror-of' in metadata.labels)) &&
          has(status.conditions) && status.?history[0].hasValue() &&
          status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
            metadata.?annotations['failed.health.fluxaddons.io/' + metadata.name] ==
              optional.of(status.history[0].digest + '@' + c.lastTransitionTime)))"""}
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: >-
          has(object.spec.healthCheckExprs)
            ? [JSONPatch{op: 'add', path: '/spec/healthCheckExprs/-', value: variables.rule}]
            : [JSONPatch{op: 'add', path: '/spec/healthCheckExprs', value: [variables.rule]}]
