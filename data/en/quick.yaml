name: quick-demo
description: Does telling a small local model when to decline help it? Needs no key.
dataset: questions.csv
documents: handbook/
limit: 30
defaults:
  model: local:google/flan-t5-base
  context_chars: 1000
  max_tokens: 32
variants:
  A:
    prompt: |-
      Read the regulations and answer the question. If they do not say, reply "unanswerable".

      {{context}}

      Question: {{question}}
  B:
    prompt: |-
      {{context}}

      Answer this question from the regulations above: {{question}}
