name: models-ja
description: 大きなモデルが価格に見合うかを比べます。OPENAI_API_KEY か OPENAI_BASE_URL が必要です。
dataset: questions.csv
documents: handbook/
judge:
  model: openai:gpt-4o-mini
target: {answer_correctness: 4.0}
variants:
  A: {model: "openai:gpt-4.1-nano"}
  B: {model: "openai:gpt-4.1"}
