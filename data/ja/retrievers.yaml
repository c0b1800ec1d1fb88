name: retrievers-ja
description: どの検索方法が正しい規定を見つけられるかを比べます。APIキーは不要です。
dataset: questions.csv
documents: handbook/
variants:
  bm25: {retriever: bm25}
  vector: {retriever: vector}
  hybrid: {retriever: hybrid}
  reranked: {retriever: hybrid, rerank: true}
