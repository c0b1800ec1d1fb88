name: support-en
description: Two sets of support replies, graded by a checklist. Needs OPENAI_API_KEY, or OPENAI_BASE_URL.
dataset: conversations.jsonl
judge:
  model: openai:gpt-4o-mini
  metrics: [judges/support_reply.yaml, judges/preference.yaml]
variants:
  before: {answers: reply_before, contexts: articles}
  after: {answers: reply_after, contexts: articles}
