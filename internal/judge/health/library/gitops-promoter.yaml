# Ready says only that the last reconciliation worked. Promotions and their gates report their outcome for each
# environment.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: gitops-promoter
  annotations:
    health.fluxaddons.io/source: https://github.com/argoproj-labs/gitops-promoter
spec:
  healthCheckExprs:
    # A CommitStatus only relays a phase, and a closed window is merely a schedule.
    - &scm-provider
      apiVersion: promoter.argoproj.io/v1alpha1
      kind: ScmProvider
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && string(c.status) in ['True', 'true'] &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
    - {<<: *scm-provider, kind: ClusterScmProvider}
    - {<<: *scm-provider, kind: GitRepository}
    - {<<: *scm-provider, kind: PullRequest}
    - {<<: *scm-provider, kind: CommitStatus}
    - {<<: *scm-provider, kind: ArgoCDCommitStatus}
    - {<<: *scm-provider, kind: ScheduledCommitStatus}
    - &git-commit-status
      apiVersion: promoter.argoproj.io/v1alpha1
      kind: GitCommitStatus
      inProgress: >-
        status.?conditions.orValue([]).exists(c, c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation) ||
        (status.?environments.orValue([]) + status.?promotionStrategyContext.?phasePerBranch.orValue([]))
        .exists(e, e.?phase.orValue('') == 'failure')
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && string(c.status) in ['True', 'true'] &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation) &&
        (status.?environments.orValue([]) + status.?promotionStrategyContext.?phasePerBranch.orValue([]))
        .all(e, e.phase == 'success')
      message: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
        ? 'the gate has not passed in every environment' : ''
    - {<<: *git-commit-status, kind: TimedCommitStatus}
    - {<<: *git-commit-status, kind: WebRequestCommitStatus}
    - apiVersion: promoter.argoproj.io/v1alpha1
      kind: ChangeTransferPolicy
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && string(c.status) in ['True', 'true'] &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation) &&
        status.active.dry.sha != '' && status.active.dry.sha == status.proposed.dry.sha
      message: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
        ? 'the proposed commit is not active yet' : ''
    # Every environment must have been hydrated from the same commit. When a commit changes no manifest, only the note
    # names it.
    - apiVersion: promoter.argoproj.io/v1alpha1
      kind: PromotionStrategy
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && string(c.status) in ['True', 'true'] &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation) &&
        size(status.environments) > 0 && status.environments.all(e, e.active.dry.sha != '' &&
        e.active.dry.sha == e.proposed.dry.sha &&
        e.proposed.?note.?drySha.orValue(e.proposed.dry.sha) ==
        status.environments[0].proposed.?note.?drySha.orValue(status.environments[0].proposed.dry.sha))
      message: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
        ? 'the latest commit is not active in every environment' : ''
    - {apiVersion: promoter.argoproj.io/v1alpha1, kind: ControllerConfiguration, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: promoter.argoproj.io/v1alpha1, kind: RevertCommit, current: "true", ignoreObservedGeneration: true}
