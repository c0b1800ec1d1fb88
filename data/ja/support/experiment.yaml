name: support-ja
description: 2種類のサポート返信をチェックリストで採点します。OPENAI_API_KEY または OPENAI_BASE_URL が必要です。
dataset: conversations.jsonl
judge:
  model: openai:gpt-4o-mini
  metrics: [judges/support_reply.yaml, judges/preference.yaml]
variants:
  before: {answers: reply_before, contexts: articles}
  after: {answers: reply_after, contexts: articles}
