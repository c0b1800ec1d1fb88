name: prompts-en
description: Does quoting the article first give better answers? Needs OPENAI_API_KEY, or OPENAI_BASE_URL.
dataset: questions.csv
documents: handbook/
judge:
  model: openai:gpt-4o-mini
target: {answer_correctness: 4.0}
defaults:
  model: openai:gpt-4.1-mini
variants:
  A:
    prompt: |-
      Answer the employee's question from these regulations.

      {{context}}

      Question: {{question}}
  B:
    prompt: |-
      Answer the employee's question from these regulations. First quote the article that applies to this
      employee, then answer in one sentence. If no article applies, say that the regulations do not cover it.

      {{context}}

      Question: {{question}}
