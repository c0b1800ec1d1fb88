"""Chat and embedding models: OpenAI-compatible, Azure and local; pacing and prices."""
