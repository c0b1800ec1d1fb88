shows: [question, answer]
criteria: |
  Does the answer hold together as a piece of writing?
  - Each sentence should follow from or build on those before it, and it should be clear what each word refers to.
  - Look for self-contradiction, repetition, sudden jumps and sentences that break off.
  - Do not judge whether it is true or relevant. A short answer, even one word, can be fully coherent.
levels:
  5: It reads as one clear line of thought.
  4: It is easy to follow, with a small jump or repetition.
  3: It can be followed with effort. The order or the links are unclear.
  2: It is a heap of loosely related statements, or contradicts itself.
  1: It cannot be understood, or is empty.
examples:
  - question: Can I return a sale item?
    answer: Yes, within a week. Bring the receipt, since we cannot refund without it.
    reason: The reply comes first, and its condition follows naturally.
    score: 5
  - question: Can I return a sale item?
    answer: The receipt. A week is the case for those. You can return it, and bring it.
    reason: The gist can be made out, but the order is muddled and the pronouns are unclear.
    score: 3
  - question: Can I return a sale item?
    answer: Sale items can be returned within a week. Sale items are never taken back.
    reason: The second sentence contradicts the first.
    score: 2
