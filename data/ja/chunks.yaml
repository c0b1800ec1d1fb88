name: chunks-ja
description: チャンクの大きさと、モデルに渡す文字数を比べます。APIキーは不要です。
dataset: questions.csv
documents: handbook/
sweep:
  chunk_size: [250, 500, 1000]
  context_chars: [2000, 4000]
