- case: Rollout at rest
  expect: Current
  object: {apiVersion: rollouts.kruise.io/v1beta1, kind: Rollout, metadata: {generation: 2}, spec: {}, status: {phase: Healthy}}
- case: Rollout releasing
  expect: InProgress
  object: {apiVersion: rollouts.kruise.io/v1beta1, kind: Rollout, metadata: {generation: 2}, spec: {}, status: {phase: Progressing, conditions: [{type: Succeeded, status: "True"}]}}
- case: Rollout without its workload
  expect: InProgress
  object: {apiVersion: rollouts.kruise.io/v1beta1, kind: Rollout, metadata: {generation: 2}, spec: {}, status: {phase: Initial}}
- case: Rollout disabled on purpose
  expect: Current stopped
  object: {apiVersion: rollouts.kruise.io/v1beta1, kind: Rollout, metadata: {generation: 2}, spec: {disabled: true}, status: {phase: Disabled}}
- case: Rollout being enabled again
  expect: InProgress
  object: {apiVersion: rollouts.kruise.io/v1beta1, kind: Rollout, metadata: {generation: 2}, spec: {disabled: false}, status: {phase: Disabled}}
