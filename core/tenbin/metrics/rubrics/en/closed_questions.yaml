criteria: |
  Answer each numbered item from <text> alone, and not from what you know. An item is a closed question or a statement.
  - yes: the text says so, in any words.
  - no: the text says otherwise.
  - unknown: the text does not settle it.
