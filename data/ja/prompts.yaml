name: prompts-ja
description: 先に条文を引用させると回答が良くなるかを比べます。OPENAI_API_KEY か OPENAI_BASE_URL が必要です。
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
      次の規程をもとに、社員の質問に答えてください。

      {{context}}

      質問: {{question}}
  B:
    prompt: |-
      次の規程をもとに、社員の質問に答えてください。まず質問者に当てはまる条文を引用し、そのあと一文で答えてください。
      当てはまる条文がなければ、規程に定めがないと答えてください。

      {{context}}

      質問: {{question}}
