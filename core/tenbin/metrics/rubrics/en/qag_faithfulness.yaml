shows: [question, answer]
criteria: |
  Turn each factual claim of the answer into a closed question to which the answer says yes.
  - One fact a question. Keep its numbers, names, conditions and negations.
  - Each question must be clear on its own, with no pronoun that points outside it.
  - Courtesies, opinions and "I do not know" are not claims. If there is no claim, give no question.
