shows: [question, reference, answer]
criteria: |
  Does the answer give the person who asked what the reference answer gives?
  - Take the reference as the truth. Where it lists alternatives, matching any one of them is enough.
  - Work out from the question which elements of the reference are required. An answer that lacks one is wrong.
  - Judge meaning, not wording. An equivalent form is right: a range for its width, another unit, words for digits.
  - Extra true detail, such as citing the article, costs nothing. Length and style count for nothing.
  - Near-identical wording about a different subject (another kind of employee, leave or trip) is wrong.
  - An answer that offers conflicting values, or pastes a long text without picking out the answer, is wrong.
  - Declining to answer is wrong, unless the reference says that the question cannot be answered. Then declining is
    right, and any asserted answer is wrong.
levels:
  5: Right. Every required element is there, and nothing contradicts the reference.
  4: Right, with a small imprecision that would mislead nobody.
  3: Partly right. A required element is missing, or it does not commit to one answer.
  2: Mostly wrong. It is on the subject, but the main point is missing or mistaken.
  1: Wrong. It contradicts the reference, is about something else, or gives no answer.
examples:
  - question: How long may I keep a library laptop?
    reference: 14 days
    answer: Under Article 9 of the lending rules, you may keep it for two weeks.
    reason: Two weeks is 14 days, and citing the article does no harm.
    score: 5
  - question: How long is the studio open on Saturdays?
    reference: 5 hours
    answer: It is open from 10:00 to 15:00.
    reason: The range 10:00 to 15:00 is five hours long.
    score: 5
  - question: What do I need to get a parking permit?
    reference: A driving licence and proof of insurance
    answer: You need your driving licence.
    reason: Proof of insurance is required and is missing.
    score: 3
  - question: How many guests may a student member bring?
    reference: A student member may bring one guest.
    answer: A faculty member may bring one guest.
    reason: The wording is nearly the same, but it is about faculty members, not students.
    score: 1
