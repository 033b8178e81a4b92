# Generated from config/admission by `make generate`.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/name: helm-health-controller
  name: helm-health-depends-on
spec:
  failurePolicy: Ignore
  matchConditions:
  - expression: '!object.metadata.?labels[''health.fluxaddons.io/mirror-of''].hasValue()'
    name: no-mirror
  - expression: '!has(object.metadata.deletionTimestamp)'
    name: not-being-deleted
  - expression: size(object.?spec.?dependsOn.orValue([])) > 0
    name: has-dependencies
  matchConstraints:
    resourceRules:
    - apiGroups:
      - helm.toolkit.fluxcd.io
      apiVersions:
      - v2
      operations:
      - CREATE
      - UPDATE
      resources:
      - helmreleases
  mutations:
  - jsonPatch:
      expression: |-
        variables.wanted.transformList(i, t, t != variables.texts[i],

          JSONPatch{op: 'add', path: '/spec/dependsOn/' + string(i) + '/readyExpr', value: t}) +
        (!variables.asked || variables.wanted == variables.texts || !object.metadata.?labels['kustomize.toolkit.fluxcd.io/name'].hasValue() ? [] :

          has(object.metadata.annotations)
            ? [JSONPatch{op: 'add', path: '/metadata/annotations/health.fluxaddons.io~1reached', value: string(oldObject.metadata.generation + 1)}]
            : [JSONPatch{op: 'add', path: '/metadata/annotations', value: {'health.fluxaddons.io/reached': string(oldObject.metadata.generation + 1)}}])
    patchType: JSONPatch
  reinvocationPolicy: IfNeeded
  variables:
  - expression: |-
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
            d == h.configDigest || d.split(':')[0] != h.configDigest.split(':')[0])) &&
        (!['name', 'namespace'].all(k, [self.metadata.?labels['kustomize.toolkit.fluxcd.io/' + k]].all(l,
            l.hasValue() && l == dep.metadata.?labels['kustomize.toolkit.fluxcd.io/' + k])) ||
          !self.?status.?history[0].hasValue() ||
          self.status.?lastAttemptedGeneration.orValue(0) == self.metadata.generation ||
          self.metadata.?annotations['health.fluxaddons.io/reached'].orValue('') == string(self.metadata.generation) ||
          self.status.conditions.exists(c, c.type == 'Ready' && c.reason == 'DependencyNotReady' &&
            c.observedGeneration == self.metadata.generation)))"""
    name: added
  - expression: '"""dep.metadata.generation==dep.status.observedGeneration&&dep.status.?conditions.orValue([]).exists(c,c.type==''Ready''&&c.status==''True'')&&(!(dep.metadata.?annotations[''health.fluxaddons.io/gated''].hasValue()||dep.metadata.?labels[''health.fluxaddons.io/enabled''].orValue('''')in[''true'',''mirror'']&&size(dep.metadata.name)<=63&&!(''health.fluxaddons.io/mirror-of''indep.metadata.labels))||has(dep.status.conditions)&&dep.status.?history[0].hasValue()&&dep.status.conditions.exists(c,c.type==''Ready''&&c.status==''True''&&dep.metadata.?annotations[''ready.health.fluxaddons.io/''+dep.metadata.name]==optional.of(dep.status.history[0].digest+''@''+c.lastTransitionTime))&&[dep.status.history[0]].exists(h,dep.status.?lastAttemptedRevision.orValue(h.chartVersion)==h.chartVersion&&[dep.status.?lastAttemptedConfigDigest.orValue('''')].exists(d,d==h.configDigest||d.split('':'')[0]!=h.configDigest.split('':'')[0])))"""'
    name: earlier
  - expression: object.spec.dependsOn.map(d, d.?readyExpr.orValue(''))
    name: texts
  - expression: 'oldObject == null ? [] : oldObject.?spec.?dependsOn.orValue([]).map(d,
      d.?readyExpr.orValue(''''))'
    name: stored
  - expression: variables.texts.map(t, t == '' || t != variables.added && t.replace('
      ', '').replace('\n', '') == variables.earlier)
    name: lacks
  - expression: request.?options.?fieldManager.orValue('') == 'helm-health-reach'
    name: asked
  - expression: |-
      size(variables.stored) == size(variables.texts) && size(object.spec) == size(oldObject.spec) && object.spec.all(k, k == 'dependsOn' || k in oldObject.spec && object.spec[k] == oldObject.spec[k]) && object.spec.dependsOn.all(i, d,

        d.name == oldObject.spec.dependsOn[i].name && d.?namespace == oldObject.spec.dependsOn[i].?namespace &&
        (variables.texts[i] == variables.stored[i] || variables.lacks[i] &&
          variables.stored[i].startsWith('dep.metadata.generation == dep.status.observedGeneration &&') &&
          variables.stored[i].contains("['ready.health.fluxaddons.io/' + dep.metadata.name]")))
    name: unchanged
  - expression: 'variables.unchanged && !variables.asked ? variables.stored : variables.texts.transformList(i,
      t, variables.lacks[i] && variables.added != '''' ? variables.added : t)'
    name: wanted
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/name: helm-health-controller
  name: helm-health-enrol
spec:
  failurePolicy: Ignore
  matchConditions:
  - expression: '!object.metadata.?labels[''health.fluxaddons.io/mirror-of''].hasValue()'
    name: no-mirror
  - expression: '!has(object.metadata.deletionTimestamp)'
    name: not-being-deleted
  - expression: size(object.metadata.?name.orValue('')) <= 63
    name: name-fits-a-gate
  - expression: '!object.metadata.?labels[''health.fluxaddons.io/enabled''].hasValue()
      || object.metadata.?annotations[''health.fluxaddons.io/inherited''].hasValue()'
    name: no-label-or-a-copy
  matchConstraints:
    namespaceSelector:
      matchExpressions:
      - key: health.fluxaddons.io/enabled
        operator: In
        values:
        - "true"
        - mirror
    resourceRules:
    - apiGroups:
      - helm.toolkit.fluxcd.io
      apiVersions:
      - v2
      operations:
      - CREATE
      - UPDATE
      resources:
      - helmreleases
  mutations:
  - jsonPatch:
      expression: |-
        variables.own ? [JSONPatch{op: 'remove', path: '/metadata/annotations/health.fluxaddons.io~1inherited'}] : [

          has(object.metadata.labels)
            ? JSONPatch{op: 'add', path: '/metadata/labels/health.fluxaddons.io~1enabled', value: variables.inherited}
            : JSONPatch{op: 'add', path: '/metadata/labels', value: {'health.fluxaddons.io/enabled': variables.inherited}},
          has(object.metadata.annotations)
            ? JSONPatch{op: 'add', path: '/metadata/annotations/health.fluxaddons.io~1inherited', value: variables.inherited}
            : JSONPatch{op: 'add', path: '/metadata/annotations', value: {'health.fluxaddons.io/inherited': variables.inherited}}
        ]
    patchType: JSONPatch
  reinvocationPolicy: IfNeeded
  variables:
  - expression: namespaceObject.metadata.labels['health.fluxaddons.io/enabled']
    name: inherited
  - expression: |-
      object.metadata.?labels['health.fluxaddons.io/enabled'].hasValue() && (

        object.metadata.labels['health.fluxaddons.io/enabled'] != object.metadata.annotations['health.fluxaddons.io/inherited'] ||
        object.metadata.?managedFields.orValue([]).exists(m,
          m.?fieldsV1['f:metadata']['f:labels']['f:health.fluxaddons.io/enabled'].hasValue()))
    name: own
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/name: helm-health-controller
  name: helm-health-kustomization-rule
spec:
  failurePolicy: Ignore
  matchConditions:
  - expression: '!has(object.metadata.deletionTimestamp)'
    name: not-being-deleted
  - expression: has(object.spec)
    name: has-a-spec
  matchConstraints:
    resourceRules:
    - apiGroups:
      - kustomize.toolkit.fluxcd.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - kustomizations
  mutations:
  - jsonPatch:
      expression: |-
        variables.covered ? object.spec.healthCheckExprs.transformList(i, r,

          r.?current.orValue('').replace(' ', '').replace('\n', '') == variables.earlier,
          JSONPatch{op: 'add', path: '/spec/healthCheckExprs/' + string(i) + '/current', value: variables.rule.current}) :
        has(object.spec.healthCheckExprs)

          ? [JSONPatch{op: 'add', path: '/spec/healthCheckExprs/-', value: variables.rule}]
          : [JSONPatch{op: 'add', path: '/spec/healthCheckExprs', value: [variables.rule]}]
    patchType: JSONPatch
  reinvocationPolicy: IfNeeded
  variables:
  - expression: |-
      object.spec.?healthCheckExprs.orValue([]).exists(r,

        r.?apiVersion.orValue('').startsWith('helm.toolkit.fluxcd.io/') && r.?kind.orValue('') in ['HelmRelease', ''])
    name: covered
  - expression: '"""!has(metadata.deletionTimestamp)&&!status.?conditions.orValue([]).exists(c,c.type==''Ready''&&c.status!=''True''||c.typein[''Reconciling'',''Stalled'']&&c.status==''True'')&&(!(metadata.?annotations[''health.fluxaddons.io/gated''].hasValue()||metadata.?labels[''health.fluxaddons.io/enabled''].orValue('''')in[''true'',''mirror'']&&size(metadata.name)<=63&&!(''health.fluxaddons.io/mirror-of''inmetadata.labels))||has(status.conditions)&&status.?history[0].hasValue()&&status.conditions.exists(c,c.type==''Ready''&&c.status==''True''&&metadata.?annotations[''ready.health.fluxaddons.io/''+metadata.name]==optional.of(status.history[0].digest+''@''+c.lastTransitionTime))&&[status.history[0]].exists(h,status.?lastAttemptedRevision.orValue(h.chartVersion)==h.chartVersion&&[status.?lastAttemptedConfigDigest.orValue('''')].exists(d,d==h.configDigest||d.split('':'')[0]!=h.configDigest.split('':'')[0])))"""'
    name: earlier
  - expression: |-
      {'apiVersion': 'helm.toolkit.fluxcd.io/v2', 'kind': 'HelmRelease', 'current':
      """!has(metadata.deletionTimestamp) &&
      !status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status != 'True' ||
        c.type in ['Reconciling', 'Stalled'] && c.status == 'True') &&
      (spec.?suspend.orValue(false) && size(status.?conditions.orValue([])) + size(status.?history.orValue([])) == 0 ||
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
              d == h.configDigest || d.split(':')[0] != h.configDigest.split(':')[0]))))""",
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
    name: rule
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  annotations:
    health.fluxaddons.io/texts: "37561641"
  labels:
    app.kubernetes.io/name: helm-health-controller
  name: helm-health-depends-on
spec:
  policyName: helm-health-depends-on
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  annotations:
    health.fluxaddons.io/texts: "37561641"
  labels:
    app.kubernetes.io/name: helm-health-controller
  name: helm-health-enrol
spec:
  policyName: helm-health-enrol
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  annotations:
    health.fluxaddons.io/texts: "37561641"
  labels:
    app.kubernetes.io/name: helm-health-controller
  name: helm-health-kustomization-rule
spec:
  policyName: helm-health-kustomization-rule
