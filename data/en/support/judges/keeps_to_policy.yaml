name: keeps_to_policy
type: rubric
scale: yes-no
prompt: |
  # Task
  Does the reply promise only what the policy allows?

  # Policy
  {{contexts}}

  # The customer wrote
  {{question}}

  # Reply
  {{answer}}
