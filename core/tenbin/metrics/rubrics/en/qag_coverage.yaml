shows: [question, contexts]
criteria: |
  The last text is a source. Find the facts in it that a good reply to the question, or a good summary, must have.
  Turn each into a closed question to which the source says yes, the most important first.
  - One fact a question. Keep its numbers, names, conditions and negations.
  - Each question must be clear on its own, with no pronoun that points outside it.
  - If the source has no such fact, give no question.
