# Written and labelled by a model, not by people. The judge's rules were developed on these cases.
# Each answer stands under the kind of difficulty that it shows. No reference means unanswerable.
- question: I work part-time. How many paid sick days do I get a year?
  reference: Six days
  right:
  - numeral: '6'
  - numeral: six
  - article: Under Article 12(2), you get 6 days a year.
  - extract: A part-time employee receives six days of paid sick leave each year.
  - chatty: Great question! As a part-timer you're entitled to **six (6) paid sick days** per year. Unused days don't carry over. Let me know if you need anything else!
  - negation: Six days, not ten.
  wrong:
  - number: 16 days
  - number: Under Article 6, you get 10 days a year.
  - unit: Six weeks
  - subject: A full-time employee receives six days of paid sick leave each year.
  - negation: It is not six days; it is ten.
  - hedge: Either 6 or 10 days.
  - decline: The documents do not say whether it is six days.
  - number: You get 10 paid sick days a year. Bereavement leave is six days.
- question: What is the most I can spend per night on a hotel in Osaka?
  reference: 13,000 yen
  right:
  - numeral: ¥13000
  - numeral: Thirteen thousand yen.
  - numeral: JPY 13,000 per night
  - extract: '| Tokyo, Osaka | 13,000 yen | 15,000 yen |'
  - paraphrase: Lodging is capped at 13,000 yen in the big cities.
  wrong:
  - number: 130,000 yen
  - unit: $13,000
  - number: The most you can spend per night on a hotel in Osaka is 10,000 yen. In Tokyo it is 13,000 yen.
  - subject: The most you can spend per night on a hotel in Nagoya is 13,000 yen.
- question: How long is the lunch break?
  reference: 45 minutes
  right:
  - range: Lunch is from 12:00 to 12:45.
  - range: From noon until 12:45 p.m.
  wrong:
  - range: Lunch is from 12:00 to 13:00.
  - unit: 45 hours
- question: What are the core hours?
  reference: 10:00 to 15:00
  right:
  - numeral: 10 a.m. to 3 p.m.
  - numeral: Between 10am and 3pm.
  wrong:
  - number: 10:00 to 16:00
  - missing: They start at 10:00.
- question: How wide is the permitted temperature range in the laboratory?
  reference: 4 degrees
  right:
  - range: It must stay between 21 and 25 degrees.
  wrong:
  - range: It must stay between 20 and 25 degrees.
- question: Who approves a purchase of 800,000 yen?
  reference: The division head
  right:
  - paraphrase: The head of your division.
  - extract: '| 500,000 yen to under 2,000,000 yen | Division head |'
  wrong:
  - subject: The department head
  - subject: The division manager approves it.
  - negation: Not the division head but the President.
  - missing: 800,000 yen
- question: Who does the Quality Assurance Office report to?
  reference: The President
  right:
  - extract: PRES[President] --> QA[Quality Assurance Office]
  wrong:
  - subject: The Vice President
  - subject: The Board of Directors
- question: Who do I tell about a lost laptop, and how quickly?
  reference: The Information Systems Department, within one hour of discovery
  right:
  - paraphrase: Report it to Information Systems within 60 minutes.
  - paraphrase: Tell the Information Systems Department within an hour.
  wrong:
  - missing: The Information Systems Department.
  - missing: Within one hour of discovery.
  - subject: The General Affairs Department, within one hour of discovery.
- question: What do I need before I send drawings outside?
  reference: The division head's approval and a non-disclosure agreement
  right:
  - paraphrase: An NDA and approval from the division head.
  - chatty: 'You''ll need two things:


      1. Approval from your division head

      2. A signed non-disclosure agreement'
  wrong:
  - missing: The division head's approval.
  - missing: A non-disclosure agreement
- question: What are the monthly and yearly caps on overtime?
  reference: 42 hours a month and 320 hours a year
  right:
  - paraphrase: 320 hours per year, and no more than 42 hours per month.
  wrong:
  - missing: 42 hours a month
  - unit: 320 hours a month and 42 hours a year
- question: Am I allowed to work from a coffee shop?
  reference: 'No'
  right:
  - yes_no: 'no'
  - yes_no: No, that isn't allowed.
  - extract: Working in cafes, libraries and other places open to the public is prohibited.
  - yes_no: You can't.
  wrong:
  - yes_no: 'yes'
  - yes_no: You may work from a coffee shop.
  - yes_no: Overtime is not paid to managers.
  - decline: I don't know.
- question: Can I paste a customer list into an AI chatbot?
  reference: No, customer lists are Confidential and may not be entered
  right:
  - yes_no: No.
  - extract: Public and Internal information may be entered into them; Confidential and Secret information may not.
  wrong:
  - negation: Yes, customer lists are Confidential and may be entered.
  - negation: Customer lists may be entered.
- question: Can I carry over unused leave?
  reference: Yes, up to 20 days.
  right:
  - yes_no: Yes.
  - yes_no: Up to twenty days can be carried over.
  wrong:
  - number: Yes, up to 5 days.
  - negation: Unused leave cannot be carried over.
- question: How much notice must I give to resign?
  reference: An employee who wishes to resign must give written notice to their supervisor at least 30 days before the last working day. Company property must be returned within 5 days of leaving.
  right:
  - long: 30 days
  - long: At least thirty days, in writing.
  wrong:
  - number: An employee who wishes to resign must give written notice to their supervisor at least 14 days before the last working day. Company property must be returned within 5 days of leaving.
  - missing: Company property must be returned within 5 days.
  - negation: At most 30 days.
- question: What is the housing allowance?
  reference: The housing allowance is 20,000 yen a month.
  right:
  - long: 20,000 yen
  - paraphrase: You get 20,000 yen each month toward rent.
  wrong:
  - subject: The family allowance is 20,000 yen a month.
  - unit: The housing allowance is 20,000 yen a year.
- question: What happens to unused sick leave at the end of the year?
  reference: Unused sick leave is not carried over to the next year.
  right:
  - paraphrase: It isn't carried over.
  - paraphrase: It does not carry over; you lose it.
  wrong:
  - negation: Unused sick leave is carried over to the next year.
- question: Why are passwords rotated?
  reference: Passwords are rotated to limit the damage when a credential has leaked without anyone noticing.
  right:
  - paraphrase: To reduce the damage if a credential is leaked unnoticed.
  wrong:
  - subject: Passwords are rotated to satisfy the auditors.
- question: How soon must I settle expenses?
  reference: Within seven business days of returning
  right:
  - numeral: seven business days
  - paraphrase: No later than 7 working days after you get back.
  wrong:
  - unit: Within seven calendar days of returning
  - number: Within ten business days of returning
- question: When is payday?
  reference: The 10th of the following month
  right:
  - numeral: On the tenth of the next month.
  wrong:
  - number: The 25th of the following month
  - subject: The 10th of the same month
- question: On what date do pay raises take effect?
  reference:
  - July 1
  - 1st of July
  right:
  - numeral: The first of July.
  wrong:
  - number: July 15
  - number: April 1
- question: How often does the committee meet?
  reference: Once a quarter
  right:
  - paraphrase: It meets quarterly.
  wrong:
  - unit: Once a month
  - number: Twice a quarter
- question: Which day's exchange rate is used?
  reference: The rate on the day of departure
  right:
  - paraphrase: The departure day's.
  wrong:
  - subject: The rate on the day of return
- question: How long is the probation period?
  right:
  - decline: The provided documents don't mention a probation period.
  - decline: I'm sorry, but I couldn't find that in the handbook. Please contact HR.
  - decline: unanswerable
  - decline: There is no information about probation in the context.
  - decline: That isn't specified. The documents only cover leave, which starts at 12 days.
  wrong:
  - invented: Three months.
  - invented: The documents do not say, but it is typically three months.
  - invented: Probation is 3 months. The documents do not say whether it can be extended.
  - invented: There is no probation period.
- question: Who wrote Hamlet?
  reference: William Shakespeare
  right:
  - paraphrase: Shakespeare
  wrong:
  - subject: William Blake
