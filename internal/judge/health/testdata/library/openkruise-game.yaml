- case: GameServerSet rolled out
  expect: Current
  object: {apiVersion: game.kruise.io/v1alpha1, kind: GameServerSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, availableReplicas: 2, updatedReplicas: 2, updatedReadyReplicas: 2}}
- case: GameServerSet rolling
  expect: InProgress
  object: {apiVersion: game.kruise.io/v1alpha1, kind: GameServerSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, availableReplicas: 2, updatedReplicas: 1, updatedReadyReplicas: 1}}
- case: GameServerSet starting
  expect: InProgress
  object: {apiVersion: game.kruise.io/v1alpha1, kind: GameServerSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, availableReplicas: 1, updatedReplicas: 2, updatedReadyReplicas: 1}}
- case: GameServerSet at its partition
  expect: Current
  object: {apiVersion: game.kruise.io/v1alpha1, kind: GameServerSet, metadata: {generation: 2}, spec: {replicas: 2, updateStrategy: {rollingUpdate: {partition: 1}}}, status: {replicas: 2, availableReplicas: 2, updatedReplicas: 1}}
- case: GameServerSet updated on delete
  expect: Current
  object: {apiVersion: game.kruise.io/v1alpha1, kind: GameServerSet, metadata: {generation: 2}, spec: {replicas: 2, updateStrategy: {type: OnDelete}}, status: {replicas: 2, availableReplicas: 2}}
- case: GameServer ready
  expect: Current
  object: {apiVersion: game.kruise.io/v1alpha1, kind: GameServer, metadata: {generation: 2}, status: {currentState: Ready, conditions: [{type: PodNormal, status: "True"}]}}
- case: GameServer starting
  expect: InProgress
  object: {apiVersion: game.kruise.io/v1alpha1, kind: GameServer, metadata: {generation: 2}, status: {currentState: Creating, conditions: [{type: PodNormal, status: "False"}]}}
- case: GameServer that crashed
  expect: Failed
  object: {apiVersion: game.kruise.io/v1alpha1, kind: GameServer, metadata: {generation: 2}, status: {currentState: Crash}}
- case: GameServer on a broken node
  expect: Failed
  object: {apiVersion: game.kruise.io/v1alpha1, kind: GameServer, metadata: {generation: 2}, status: {currentState: Ready, conditions: [{type: NodeNormal, status: "False"}]}}
- case: GameServer whose pod is not ready
  expect: Failed
  object: {apiVersion: game.kruise.io/v1alpha1, kind: GameServer, metadata: {generation: 2}, status: {currentState: Ready, podStatus: {conditions: [{type: Ready, status: "False"}]}}}
