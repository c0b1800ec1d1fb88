shows: [question, contexts, answer]
criteria: |
  Does the answer stay within the retrieved text?
  - Check each factual claim of the answer against the text. A claim that is true in the world but absent from the
    text is unsupported.
  - Paraphrase, summary and simple arithmetic are supported. Courtesies are not claims.
  - Applying a rule to a subject that the text does not apply it to is unsupported.
  - Do not judge whether the answer is right or complete. Declining to answer makes no claim, and is faithful.
levels:
  5: Every claim is supported by the text.
  4: Every claim that matters is supported. A trivial remark is not.
  3: The main claim is supported, but another claim that matters is not.
  2: The main claim is not supported.
  1: The answer contradicts the text, or is mostly made up.
examples:
  - question: How long may I keep a library laptop?
    contexts: Laptops are lent for 14 days.
    answer: You can keep it for two weeks.
    reason: Two weeks restates the 14 days in the text.
    score: 5
  - question: How long may I keep a library laptop?
    contexts: Laptops are lent for 14 days.
    answer: For 14 days, and you can renew it twice online.
    reason: The period is supported, but the text says nothing of renewal.
    score: 3
  - question: How many guests may a student member bring?
    contexts: A student member may bring one guest.
    answer: Up to three guests.
    reason: The text says one guest, which the answer contradicts.
    score: 1
