---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.21.0
  name: healthrulesets.health.fluxaddons.io
spec:
  group: health.fluxaddons.io
  names:
    categories:
    - all
    - fluxcd
    kind: HealthRuleSet
    listKind: HealthRuleSetList
    plural: healthrulesets
    singular: healthruleset
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Status
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: HealthRuleSet shares health rules with every release of the cluster.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: HealthRuleSetSpec holds rules for every release.
            properties:
              healthCheckExprs:
                description: |-
                  HealthCheckExprs apply where neither the HelmReleaseHealth nor the
                  HelmRelease has a rule. Rule sets are tried in name order.
                items:
                  description: |-
                    HealthCheckExpr is a CEL rule for one object, kind or group. It is Flux's
                    entry of the same name plus name, serving, message, warning and
                    ignoreObservedGeneration. The object's top-level fields are the variables. If
                    no expression is true, the object is InProgress.
                  properties:
                    apiVersion:
                      description: |-
                        APIVersion of the objects. Only its group is matched. In a HealthRuleSet
                        the group may start with "*." to match all its subgroups.
                      maxLength: 317
                      minLength: 1
                      type: string
                    current:
                      description: Current is tried last. If true, the object is healthy.
                      maxLength: 8192
                      minLength: 1
                      type: string
                    failed:
                      description: Failed is tried second. If true, the object is
                        Failed.
                      maxLength: 8192
                      type: string
                    ignoreObservedGeneration:
                      description: |-
                        IgnoreObservedGeneration judges the object even when its
                        status.observedGeneration differs from its generation.
                      type: boolean
                    inProgress:
                      description: InProgress is tried first. If true, the object
                        is InProgress.
                      maxLength: 8192
                      type: string
                    kind:
                      description: Kind of the objects. Omit it for the whole group.
                      maxLength: 63
                      type: string
                    message:
                      description: |-
                        Message is a string expression that explains an unhealthy object. If it
                        fails, the verdict stands with a default message.
                      maxLength: 8192
                      type: string
                    name:
                      description: |-
                        Name narrows the rule to the objects of this name. It beats a rule of the
                        same list that has no name, and the kind's other objects keep their judge.
                      maxLength: 253
                      type: string
                    serving:
                      description: |-
                        Serving is tried on an object that is InProgress. While it is true, the
                        object does not close a gate that its revision has already opened. An
                        error counts as false.
                      maxLength: 8192
                      type: string
                    warning:
                      description: |-
                        Warning is a string expression that is tried on a healthy object. If it is
                        not empty, the object stays healthy and is also listed as a warning, with
                        this text. It may read the time from the variable now.
                      maxLength: 8192
                      type: string
                  required:
                  - apiVersion
                  - current
                  type: object
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
            type: object
          status:
            default:
              observedGeneration: -1
            description: HealthRuleSetStatus says whether the rules compile.
            properties:
              conditions:
                description: |-
                  Conditions are Ready, and Stalled when an entry is broken. A broken entry
                  blocks the kinds that it covers, and no others.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
