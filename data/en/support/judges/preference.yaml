name: preference
type: pairwise
shows: [question, contexts, answer]
criteria: Which reply gets the customer's problem solved sooner, without going beyond the help articles?
