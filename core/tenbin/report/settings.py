"""What a variant's keys are called on screen."""

from tenbin.report.i18n import t


def setting_title(key: str) -> str:
    titles = {
        "model": t("Model"),
        "system": t("System prompt"),
        "prompt": t("Prompt"),
        "temperature": t("Temperature"),
        "max_tokens": t("Longest answer (tokens)"),
        "seed": t("Seed"),
        "documents": t("Documents"),
        "structure": t("How documents are read"),
        "vision_model": t("Model for figures"),
        "retriever": t("Search method"),
        "fusion": t("Hybrid merging"),
        "embedding": t("Embedding model"),
        "rerank": t("Reranker"),
        "compress": t("Keep only relevant sentences"),
        "chunk_size": t("Chunk size (characters)"),
        "overlap": t("Chunk overlap (share)"),
        "context_chars": t("Context (characters)"),
        "top_k": t("Context (chunks)"),
        "answers": t("Recorded answers"),
        "contexts": t("Given passages"),
    }
    return titles.get(key, key)
