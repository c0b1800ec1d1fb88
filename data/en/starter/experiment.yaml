# This runs as it is, with no key. The sample questions and documents are model-written: replace them with yours.
name: my-experiment
dataset: questions.csv      # or .xlsx. Only `question` is required; `reference` holds the right answer
documents: documents/       # Markdown, text, PDF, Word, Excel, PowerPoint or HTML

variants:
  A: {retriever: bm25}
  B: {retriever: hybrid}

# To compare prompts on a model, set OPENAI_API_KEY and use these in place of the variants above.
#
# judge:
#   model: openai:gpt-4o-mini
# defaults:
#   model: openai:gpt-4o-mini
# variants:
#   A: {prompt: "Answer from the documents.\n{{context}}\nQuestion: {{question}}"}
#   B: {prompt: "Quote the article first, then answer.\n{{context}}\nQuestion: {{question}}"}

# To try each variant with several settings:
#
# sweep: {chunk_size: [250, 500]}
