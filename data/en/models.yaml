name: models-en
description: Is the larger model worth its price? Needs OPENAI_API_KEY, or OPENAI_BASE_URL.
dataset: questions.csv
documents: handbook/
judge:
  model: openai:gpt-4o-mini
target: {answer_correctness: 4.0}
variants:
  A: {model: "openai:gpt-4.1-nano"}
  B: {model: "openai:gpt-4.1"}
