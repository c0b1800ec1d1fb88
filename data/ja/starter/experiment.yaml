# このままでも、APIキーなしで動きます。見本の質問と文書は言語モデルが書いたものです。お手元のものに置き換えてください。
name: my-experiment
dataset: questions.csv      # .xlsx も使えます。必須の列は question（質問）だけで、正解は reference（模範解答）に書きます
documents: documents/       # Markdown、テキスト、PDF、Word、Excel、PowerPoint、HTML

variants:
  A: {retriever: bm25}
  B: {retriever: hybrid}

# モデルでプロンプトを比べるには、OPENAI_API_KEY を設定し、上の variants の代わりに次を使います。
#
# judge:
#   model: openai:gpt-4o-mini
# defaults:
#   model: openai:gpt-4o-mini
# variants:
#   A: {prompt: "資料をもとに答えてください。\n{{context}}\n質問: {{question}}"}
#   B: {prompt: "まず条文を引用してから答えてください。\n{{context}}\n質問: {{question}}"}

# 各バリアントを複数の設定で試すには:
#
# sweep: {chunk_size: [250, 500]}
