name: tone
type: rubric
scale: 1-5
criteria: How well does the tone of the answer suit someone who came for help?
levels:
  5: Warm and plain, with no stock phrases.
  3: Polite, but stiff or formulaic.
  1: Curt, or blames the asker.
examples:
  - question: My parcel has not come.
    answer: Check the tracking page.
    reason: It gives an order, with no acknowledgement of the trouble.
    score: 2
