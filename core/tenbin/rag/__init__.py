"""The built-in RAG: chunk, tokenize, BM25, Chroma, fuse, rerank, answer."""

# Part of cache keys: raise it with any change to what is retrieved or extracted.
VERSION = 1
