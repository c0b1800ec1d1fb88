name: retrievers-en
description: Which way of searching finds the right rule? Needs no key.
dataset: questions.csv
documents: handbook/
variants:
  bm25: {retriever: bm25}
  vector: {retriever: vector}
  hybrid: {retriever: hybrid}
  reranked: {retriever: hybrid, rerank: true}
