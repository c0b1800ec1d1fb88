name: clarity
type: geval
criteria: Could someone with no special knowledge act on the answer after reading it once?
