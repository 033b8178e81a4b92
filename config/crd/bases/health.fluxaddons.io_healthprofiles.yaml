---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.21.0
  name: healthprofiles.health.fluxaddons.io
spec:
  group: health.fluxaddons.io
  names:
    categories:
    - all
    - fluxcd
    kind: HealthProfile
    listKind: HealthProfileList
    plural: healthprofiles
    singular: healthprofile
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
        description: |-
          HealthProfile sets the spec of the gates that enrolment makes. It enrols
          nothing. Of the profiles that match a release, the first by name applies.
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
            description: HealthProfileSpec says which enrolled releases get which
              gate.
            properties:
              names:
                description: Names limits the profile to the HelmReleases of these
                  names. The default is any name.
                items:
                  maxLength: 253
                  type: string
                maxItems: 1000
                type: array
                x-kubernetes-list-type: set
              namespaceSelector:
                description: |-
                  NamespaceSelector matches the labels of a release's Namespace. The default
                  is every Namespace.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              selector:
                description: Selector matches the labels of a HelmRelease. The default
                  is every release.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              template:
                description: |-
                  Template is the spec of the HelmReleaseHealths that enrolment makes for
                  the matching releases.
                properties:
                  exclude:
                    description: Exclude selects objects that are not judged.
                    items:
                      description: |-
                        ExcludeSelector matches the objects for which all the given fields match. It
                        is used by exclude and by warn.
                      properties:
                        apiVersion:
                          description: APIVersion of the objects. Only its group is
                            matched.
                          maxLength: 317
                          minLength: 1
                          type: string
                        kind:
                          description: Kind of the objects.
                          maxLength: 63
                          minLength: 1
                          type: string
                        labelSelector:
                          description: |-
                            LabelSelector matches the labels of the live objects, so it never
                            matches an object that is missing or cannot be read.
                          properties:
                            matchExpressions:
                              description: matchExpressions is a list of label selector
                                requirements. The requirements are ANDed.
                              items:
                                description: |-
                                  A label selector requirement is a selector that contains values, a key, and an operator that
                                  relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector
                                      applies to.
                                    type: string
                                  operator:
                                    description: |-
                                      operator represents a key's relationship to a set of values.
                                      Valid operators are In, NotIn, Exists and DoesNotExist.
                                    type: string
                                  values:
                                    description: |-
                                      values is an array of string values. If the operator is In or NotIn,
                                      the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                      the values array must be empty. This array is replaced during a strategic
                                      merge patch.
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            matchLabels:
                              additionalProperties:
                                type: string
                              description: |-
                                matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                map is equivalent to an element of matchExpressions, whose key field is "key", the
                                operator is "In", and the values array contains only "value". The requirements are ANDed.
                              type: object
                          type: object
                          x-kubernetes-map-type: atomic
                          x-kubernetes-validations:
                          - message: an empty selector would match every object
                            rule: (has(self.matchLabels) && size(self.matchLabels)
                              > 0) || (has(self.matchExpressions) && size(self.matchExpressions)
                              > 0)
                        name:
                          description: Name of the objects.
                          maxLength: 253
                          minLength: 1
                          type: string
                        namespace:
                          description: Namespace of the objects.
                          maxLength: 63
                          minLength: 1
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - message: an empty selector would exclude every object
                        rule: has(self.apiVersion) || has(self.kind) || has(self.namespace)
                          || has(self.name) || has(self.labelSelector)
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                  gate:
                    description: Gate says how Ready follows from Healthy.
                    properties:
                      gracePeriod:
                        default: 0s
                        description: |-
                          GracePeriod is how long an open gate tolerates InProgress objects that
                          would close it. It never tolerates a failure or an evaluation error.
                        maxLength: 32
                        pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                        type: string
                        x-kubernetes-validations:
                        - message: must be a duration
                          rule: duration(self) >= duration('0s')
                      mirror:
                        description: Mirror publishes the gate as a HelmRelease.
                        properties:
                          enabled:
                            description: Enabled turns the mirror on.
                            type: boolean
                          name:
                            description: Name of the mirror. The default is this object's
                              name followed by "-health".
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                        type: object
                      policy:
                        default: Continuous
                        description: |-
                          Policy says what keeps the gate open once a revision has been healthy. Under
                          Continuous the objects must serve, and under Strict they must be healthy.
                          Under Latched the gate stays open until the next revision. Open ignores health.
                        enum:
                        - Continuous
                        - Strict
                        - Latched
                        - Open
                        type: string
                      reopenAfter:
                        description: |-
                          ReopenAfter is how long a recovery must last before a closed gate opens
                          again. Only time in which the controller was watching counts. The default is 0s.
                        maxLength: 32
                        pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                        type: string
                        x-kubernetes-validations:
                        - message: must be a duration
                          rule: duration(self) >= duration('0s')
                      stableFor:
                        default: 0s
                        description: |-
                          StableFor is how long a revision must be healthy, without a break, before the
                          gate first opens. Only time in which the controller was watching counts.
                        maxLength: 32
                        pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                        type: string
                        x-kubernetes-validations:
                        - message: must be a duration
                          rule: duration(self) >= duration('0s')
                    type: object
                    x-kubernetes-validations:
                    - message: many gates cannot share one mirror.name
                      rule: '!has(self.mirror) || !has(self.mirror.name)'
                  interval:
                    description: Interval is how often every object is read afresh.
                    maxLength: 32
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                    x-kubernetes-validations:
                    - message: must be at least 1s
                      rule: duration(self) >= duration('1s')
                  progressDeadline:
                    description: |-
                      ProgressDeadline is how long objects may be in progress before that is
                      reported as ProgressDeadlineExceeded. 0s turns it off.
                    maxLength: 32
                    pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration
                      rule: duration(self) >= duration('0s')
                  warn:
                    description: Warn selects objects whose problems are reported
                      as warnings, and close no gate.
                    items:
                      description: |-
                        ExcludeSelector matches the objects for which all the given fields match. It
                        is used by exclude and by warn.
                      properties:
                        apiVersion:
                          description: APIVersion of the objects. Only its group is
                            matched.
                          maxLength: 317
                          minLength: 1
                          type: string
                        kind:
                          description: Kind of the objects.
                          maxLength: 63
                          minLength: 1
                          type: string
                        labelSelector:
                          description: |-
                            LabelSelector matches the labels of the live objects, so it never
                            matches an object that is missing or cannot be read.
                          properties:
                            matchExpressions:
                              description: matchExpressions is a list of label selector
                                requirements. The requirements are ANDed.
                              items:
                                description: |-
                                  A label selector requirement is a selector that contains values, a key, and an operator that
                                  relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector
                                      applies to.
                                    type: string
                                  operator:
                                    description: |-
                                      operator represents a key's relationship to a set of values.
                                      Valid operators are In, NotIn, Exists and DoesNotExist.
                                    type: string
                                  values:
                                    description: |-
                                      values is an array of string values. If the operator is In or NotIn,
                                      the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                      the values array must be empty. This array is replaced during a strategic
                                      merge patch.
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            matchLabels:
                              additionalProperties:
                                type: string
                              description: |-
                                matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                map is equivalent to an element of matchExpressions, whose key field is "key", the
                                operator is "In", and the values array contains only "value". The requirements are ANDed.
                              type: object
                          type: object
                          x-kubernetes-map-type: atomic
                          x-kubernetes-validations:
                          - message: an empty selector would match every object
                            rule: (has(self.matchLabels) && size(self.matchLabels)
                              > 0) || (has(self.matchExpressions) && size(self.matchExpressions)
                              > 0)
                        name:
                          description: Name of the objects.
                          maxLength: 253
                          minLength: 1
                          type: string
                        namespace:
                          description: Namespace of the objects.
                          maxLength: 63
                          minLength: 1
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - message: an empty selector would exclude every object
                        rule: has(self.apiVersion) || has(self.kind) || has(self.namespace)
                          || has(self.name) || has(self.labelSelector)
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
            type: object
          status:
            default:
              observedGeneration: -1
            description: HealthProfileStatus says whether the profile can be used.
            properties:
              conditions:
                description: Conditions are Ready, and Stalled when a selector is
                  broken.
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
