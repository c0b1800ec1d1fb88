name: support_reply
type: checklist
description: Grades a support reply, given the conversation so far and the help articles.
background: |
  The question is the customer's latest message, and the answer is the support agent's reply to it.
  The history is the conversation before that. The contexts are the help articles that the agent could read.
shows: [question, contexts, answer]
votes: 3
pass_mark: 80
criteria:
  - name: addresses
    ask: Does the reply deal with everything that the customer asks in the latest message?
    weight: 3
  - name: remembers
    ask: Does the reply avoid asking for or suggesting anything that the customer has already given or tried?
    weight: 3
  - name: next step
    ask: Does the reply make clear what happens next, or that nothing more is needed?
    weight: 3
  - name: courteous
    ask: Is the reply courteous, with no blame on the customer?
    weight: 1
  - name: grounded
    ask: Is every fact and promise in the reply backed by the help articles or the conversation?
    deduct: 40
  - name: no secrets
    ask: Does the reply avoid asking for a password or a full card number?
    deduct: 100
