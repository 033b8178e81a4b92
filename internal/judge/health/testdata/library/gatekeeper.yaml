- case: ConstraintTemplate taken up by every pod
  expect: Current
  object: {apiVersion: templates.gatekeeper.sh/v1, kind: ConstraintTemplate, metadata: {generation: 2}, status: {created: true, byPod: [{observedGeneration: 2}]}}
- case: ConstraintTemplate with a pod behind
  expect: InProgress
  object: {apiVersion: templates.gatekeeper.sh/v1, kind: ConstraintTemplate, metadata: {generation: 2}, status: {created: true, byPod: [{observedGeneration: 2}, {observedGeneration: 1}]}}
- case: ConstraintTemplate with an error
  expect: Failed
  object: {apiVersion: templates.gatekeeper.sh/v1, kind: ConstraintTemplate, metadata: {generation: 2}, status: {created: true, byPod: [{observedGeneration: 2, errors: [{message: does not parse}]}]}}
- case: K8sRequiredLabels taken up by every pod
  expect: Current
  object: {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: K8sRequiredLabels, metadata: {generation: 2}, status: {byPod: [{enforced: true, observedGeneration: 2}]}}
- case: K8sRequiredLabels with a pod behind
  expect: InProgress
  object: {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: K8sRequiredLabels, metadata: {generation: 2}, status: {byPod: [{enforced: true, observedGeneration: 2}, {enforced: true, observedGeneration: 1}]}}
- case: K8sRequiredLabels with an error
  expect: Failed
  object: {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: K8sRequiredLabels, metadata: {generation: 2}, status: {byPod: [{observedGeneration: 2, errors: [{message: does not parse}]}]}}
- case: Assign taken up by every pod
  expect: Current
  object: {apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {generation: 2}, status: {byPod: [{enforced: true, observedGeneration: 2}]}}
- case: AssignMetadata taken up by every pod
  expect: Current
  object: {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {generation: 2}, status: {byPod: [{enforced: true, observedGeneration: 2}]}}
- case: AssignImage taken up by every pod
  expect: Current
  object: {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignImage, metadata: {generation: 2}, status: {byPod: [{enforced: true, observedGeneration: 2}]}}
- case: ModifySet taken up by every pod
  expect: Current
  object: {apiVersion: mutations.gatekeeper.sh/v1, kind: ModifySet, metadata: {generation: 2}, status: {byPod: [{enforced: true, observedGeneration: 2}]}}
- case: Assign with a pod behind
  expect: InProgress
  object: {apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {generation: 2}, status: {byPod: [{enforced: true, observedGeneration: 2}, {enforced: true, observedGeneration: 1}]}}
- case: Assign with an error
  expect: Failed
  object: {apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {generation: 2}, status: {byPod: [{observedGeneration: 2, errors: [{message: does not parse}]}]}}
- case: ExpansionTemplate taken up by every pod
  expect: Current
  object: {apiVersion: expansion.gatekeeper.sh/v1alpha1, kind: ExpansionTemplate, metadata: {generation: 2}, status: {byPod: [{observedGeneration: 2}]}}
- case: ExpansionTemplate with a pod behind
  expect: InProgress
  object: {apiVersion: expansion.gatekeeper.sh/v1alpha1, kind: ExpansionTemplate, metadata: {generation: 2}, status: {byPod: [{observedGeneration: 2}, {observedGeneration: 1}]}}
- case: ExpansionTemplate with an error
  expect: Failed
  object: {apiVersion: expansion.gatekeeper.sh/v1alpha1, kind: ExpansionTemplate, metadata: {generation: 2}, status: {byPod: [{observedGeneration: 2, errors: [{message: does not parse}]}]}}
