- case: AnsibleJob whose result is successful
  expect: Current
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleJob, metadata: {generation: 2}, status: {ansibleJobResult: {status: successful}}}
- case: AnsibleJob whose result is running
  expect: InProgress
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleJob, metadata: {generation: 2}, status: {ansibleJobResult: {status: running}}}
- case: AnsibleJob whose result is failed
  expect: Failed
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleJob, metadata: {generation: 2}, status: {ansibleJobResult: {status: failed}}}
- case: AnsibleJob whose result is canceled
  expect: Failed
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleJob, metadata: {generation: 2}, status: {ansibleJobResult: {status: canceled}}}
- case: AnsibleJob just launched
  expect: InProgress
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleJob, metadata: {generation: 2}, status: {conditions: [{type: Successful, status: "True"}]}}
- case: AnsibleWorkflow whose result is successful
  expect: Current
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleWorkflow, metadata: {generation: 2}, status: {ansibleWorkflowResult: {status: successful}}}
- case: AnsibleWorkflow whose result is running
  expect: InProgress
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleWorkflow, metadata: {generation: 2}, status: {ansibleWorkflowResult: {status: running}}}
- case: AnsibleWorkflow whose result is failed
  expect: Failed
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleWorkflow, metadata: {generation: 2}, status: {ansibleWorkflowResult: {status: failed}}}
- case: AnsibleWorkflow whose result is canceled
  expect: Failed
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleWorkflow, metadata: {generation: 2}, status: {ansibleWorkflowResult: {status: canceled}}}
- case: AnsibleWorkflow just launched
  expect: InProgress
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleWorkflow, metadata: {generation: 2}, status: {conditions: [{type: Successful, status: "True"}]}}
- case: JobTemplate created
  expect: Current
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: JobTemplate, metadata: {generation: 2}, status: {isFinished: true}}
- case: WorkflowTemplate created
  expect: Current
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: WorkflowTemplate, metadata: {generation: 2}, status: {isFinished: true}}
- case: AnsibleInventory created
  expect: Current
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: AnsibleInventory, metadata: {generation: 2}, status: {isFinished: true}}
- case: JobTemplate being created
  expect: InProgress
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: JobTemplate, metadata: {generation: 2}, status: {conditions: [{type: Running, status: "True", reason: Running}]}}
- case: JobTemplate refused
  expect: Failed
  object: {apiVersion: tower.ansible.com/v1alpha1, kind: JobTemplate, metadata: {generation: 2}, status: {isFinished: true, error: true}}
