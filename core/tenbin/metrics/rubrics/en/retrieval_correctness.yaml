shows: [question, reference, contexts]
criteria: |
  Could the reference answer be written from the retrieved text alone?
  - Where the reference lists alternatives, support for any one of them is enough.
  - Use no knowledge of your own. Reading a table or a diagram, and simple arithmetic, are allowed.
  - Unrelated passages beside the needed one cost nothing.
  - A similar rule about a different subject is no support, even where its value happens to be the same.
levels:
  5: Everything in the reference is stated in the text.
  4: Everything in the reference follows from the text by a simple step.
  3: Only a part of what the reference requires is in the text.
  2: The text is on the subject, but the needed facts are absent.
  1: The text is about something else, or is empty.
examples:
  - question: How long may I keep a library laptop?
    reference: 14 days
    contexts: Books are lent for a month. Laptops are lent for 14 days.
    reason: The second sentence states the lending period for laptops.
    score: 5
  - question: What do I need to get a parking permit?
    reference: A driving licence and proof of insurance
    contexts: An applicant for a parking permit shows a driving licence and
    reason: The text breaks off before proof of insurance.
    score: 3
  - question: How many guests may a student member bring?
    reference: One
    contexts: A faculty member may bring one guest.
    reason: The rule is about faculty members and says nothing of students.
    score: 2
