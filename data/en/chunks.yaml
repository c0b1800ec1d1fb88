name: chunks-en
description: How large should chunks be, and how much text should the model get? Needs no key.
dataset: questions.csv
documents: handbook/
sweep:
  chunk_size: [250, 500, 1000]
  context_chars: [2000, 4000]
