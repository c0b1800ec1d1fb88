# Written and labelled by a model, not by people, after the rules were written. No rule was changed to suit these cases.
# Each answer stands under the kind of difficulty that it shows. No reference means unanswerable.
- question: How many days of study leave can I take?
  reference: 5 days
  right:
  - numeral: five
  - article: Section 8.3 grants up to five working days of study leave per year.
  - chatty: Good news! You can take **5 days** of study leave. Just be sure to apply 2 weeks ahead.
  wrong:
  - number: Section 5 grants three days.
  - unit: 5 hours
  - hedge: It could be 3 or 5 days.
- question: What is the uniform cleaning subsidy?
  reference: Staff receive a uniform cleaning subsidy of $25 per month.
  right:
  - long: 25 dollars a month
  - numeral: Twenty-five dollars monthly.
  wrong:
  - number: Staff receive a uniform cleaning subsidy of $52 per month.
  - unit: Staff receive a uniform cleaning subsidy of $25 per week.
  - subject: Staff receive a home internet subsidy of $25 per month.
  - negation: Staff do not receive a uniform cleaning subsidy.
- question: How long is the night-shift rest period?
  reference: Two hours
  right:
  - range: It runs from 1 a.m. to 3 a.m.
  - unit: 120 minutes
  wrong:
  - range: From 1:00 to 2:00.
- question: Who must be told about an accident in a company car?
  reference: The fleet manager and your supervisor
  right:
  - paraphrase: Tell your supervisor as well as the fleet manager.
  wrong:
  - missing: Your supervisor.
  - subject: The office manager and your supervisor
- question: What is the longest contract for a contractor?
  reference: A contractor's contract lasts at most three years.
  right:
  - unit: 36 months
  wrong:
  - subject: An intern's contract lasts at most three years.
  - negation: A contractor's contract lasts at least three years.
- question: Who keeps the company seal?
  reference: The Chief Financial Officer
  right:
  - paraphrase: The CFO.
  wrong:
  - subject: The Chief Operating Officer
  - decline: I'm afraid the excerpts provided don't identify who keeps it.
- question: May I use my own USB stick for work?
  reference: No, personal storage devices are banned.
  right:
  - yes_no: No, you may not.
  - extract: Personal USB sticks must not be connected to company computers.
  wrong:
  - yes_no: Yes, if it is encrypted.
  - negation: Personal storage devices are allowed.
- question: Do I need a receipt for a taxi?
  reference: 'Yes'
  right:
  - yes_no: 'yes'
  - extract: A receipt is required for every taxi fare.
  wrong:
  - negation: A receipt is not required for taxis.
- question: List the disciplinary measures.
  reference: Reprimand, pay cut, suspension and dismissal
  right:
  - paraphrase: They are dismissal, suspension, a cut in pay and a reprimand.
  wrong:
  - missing: Reprimand and suspension.
- question: How much is the relocation grant?
  reference: An employee who is transferred receives a relocation grant of 150,000 yen. A further 50,000 yen is added when the family moves too. The company pays the movers directly.
  right:
  - long: ¥150,000
  - long: 150,000 yen, plus 50,000 yen if your family comes along.
  wrong:
  - number: 50,000 yen
  - missing: The company pays the movers directly.
- question: What should I do if I lose a receipt?
  reference: Fill in a payment statement and have your supervisor sign it
  right:
  - paraphrase: Complete a payment statement, then get it signed by your supervisor.
  wrong:
  - missing: Fill in a payment statement.
  - subject: Ask the shop for a refund.
- question: Why are whistleblowing records kept?
  reference: To prevent a recurrence
  right:
  - paraphrase: So that the same thing does not happen again.
  wrong:
  - subject: To inform performance reviews.
- question: When is the cafeteria open?
  right:
  - decline: The handbook doesn't list any cafeteria hours.
  - decline: Based on the provided context, I am unable to determine that.
  - decline: not enough information
  wrong:
  - invented: From 11:30 to 13:30.
  - invented: It isn't stated, but it's probably noon to 1 p.m.
