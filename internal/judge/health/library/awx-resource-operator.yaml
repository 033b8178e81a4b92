# Jobs relay the status that AWX gives them. The operator's own conditions say only that the job was launched.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: awx-resource-operator
  annotations:
    health.fluxaddons.io/source: https://github.com/ansible/awx-resource-operator
spec:
  healthCheckExprs:
    - apiVersion: tower.ansible.com/v1alpha1
      kind: AnsibleJob
      failed: status.?ansibleJobResult.?status.orValue('') in ['failed', 'error', 'canceled']
      current: status.?ansibleJobResult.?status.orValue('') == 'successful'
      message: >-
        'AWX status: ' + status.?ansibleJobResult.?status.orValue('none yet')
    - apiVersion: tower.ansible.com/v1alpha1
      kind: AnsibleWorkflow
      failed: >-
        status.?ansibleWorkflowResult.or(status.?ansibleJobResult).?status.orValue('') in ['failed', 'error', 'canceled']
      current: status.?ansibleWorkflowResult.or(status.?ansibleJobResult).?status.orValue('') == 'successful'
      message: >-
        'AWX status: ' + status.?ansibleWorkflowResult.or(status.?ansibleJobResult).?status.orValue('none yet')
    - &job-template
      apiVersion: tower.ansible.com/v1alpha1
      kind: JobTemplate
      failed: >-
        status.?error.orValue(false) ||
        status.?conditions.orValue([]).exists(c, c.type == 'Failure' && c.status == 'True')
      current: >-
        status.?isFinished.orValue(false) ||
        status.?conditions.orValue([]).exists(c, c.type == 'Successful' && c.status == 'True')
    - {<<: *job-template, kind: WorkflowTemplate}
    - {<<: *job-template, kind: AnsibleInventory}
