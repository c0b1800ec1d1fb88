shows: [question, answer]
criteria: |
  Does the answer address what was asked?
  - Judge only whether it is to the point. A wrong answer to the very question is relevant.
  - Every part of the question needs a reply. Read the question in the light of the conversation so far, if any.
  - Material that nobody asked for lowers the score only as far as it buries the reply.
  - Declining, or saying only where to look, does not address the question.
levels:
  5: It addresses every part of the question, and keeps to it.
  4: It addresses every part, with a little that is beside the point.
  3: It addresses only part of the question, or the reply is buried in other material.
  2: It is on the same topic, but does not address the question.
  1: It is about something else, or declines.
examples:
  - question: When does the pool open, and what does it cost?
    answer: It opens at seven, and a ticket is four dollars.
    reason: Both the time and the price are given, and nothing else.
    score: 5
  - question: When does the pool open, and what does it cost?
    answer: It opens at seven.
    reason: The time is given, but the price is not addressed.
    score: 3
  - question: When does the pool open, and what does it cost?
    answer: The pool has six lanes and was rebuilt last year.
    reason: It is about the pool, but gives neither the time nor the price.
    score: 2
