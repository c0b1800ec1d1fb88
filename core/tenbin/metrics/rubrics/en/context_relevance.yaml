shows: [question, contexts]
criteria: |
  How much of the retrieved text bears on the question?
  - A passage bears on the question if someone answering it would use that passage. Sharing words is not enough.
  - A rule for another subject, place or period does not bear on it.
  - Do not judge whether the text is true, or use what you know yourself.
levels:
  5: The text answers the question, and nearly all of it bears on it.
  4: The text answers the question, among passages that do not bear on it.
  3: Some of the text helps, but it does not answer the whole question.
  2: The text is on the same topic, but is of no help.
  1: The text has nothing to do with the question, or there is none.
examples:
  - question: How long may I keep a library laptop?
    contexts: Laptops are lent for 14 days.
    reason: The one passage gives the period that was asked for.
    score: 5
  - question: How long may I keep a library laptop?
    contexts: |
      The reading room closes at nine.

      Laptops are lent for 14 days.
    reason: The second passage answers the question, and the first is unrelated.
    score: 4
  - question: How long may I keep a library laptop?
    contexts: Books are lent for 21 days.
    reason: It gives a loan period, but for books and not for laptops.
    score: 2
