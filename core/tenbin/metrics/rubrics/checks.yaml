# The metrics of library/questions.py: what their judge is told at each step, and what a person in its place is told.
instructions:
  qag_faithfulness:
    en: |
      Turn each factual claim of the answer into a closed question to which the answer says yes.
      - One fact a question. Keep its numbers, names, conditions and negations.
      - Each question must be clear on its own, with no pronoun that points outside it.
      - Courtesies, opinions and "I do not know" are not claims. If there is no claim, give no question.
    ja: |
      回答が事実として述べていることを一つずつ、回答に従えば「はい」となる質問に直してください。
      - 一つの質問には一つの事実だけを入れ、数値、名前、条件、否定はそのまま残してください。
      - 指示語を使わず、その質問だけで意味がわかるようにしてください。
      - あいさつ、意見、「わかりません」は主張に含めません。主張がなければ、質問は作らないでください。
  qag_coverage:
    en: |
      The last text is a source. Find the facts in it that a good reply to the question, or a good summary, must have.
      Turn each into a closed question to which the source says yes, the most important first.
      - One fact a question. Keep its numbers, names, conditions and negations.
      - Each question must be clear on its own, with no pronoun that points outside it.
      - If the source has no such fact, give no question.
    ja: |
      最後の文章が原文です。質問へのよい回答や、よい要約に欠かせない事実を原文から選んでください。
      それぞれを、原文に従えば「はい」となる質問に直し、重要なものから順に並べてください。
      - 一つの質問には一つの事実だけを入れ、数値、名前、条件、否定はそのまま残してください。
      - 指示語を使わず、その質問だけで意味がわかるようにしてください。
      - 該当する事実が原文になければ、質問は作らないでください。
  closed_questions:
    en: |
      Answer each numbered item from <text> alone, and not from what you know.
      An item is a closed question or a statement.
      - yes: the text says so, in any words.
      - no: the text says otherwise.
      - unknown: the text does not settle it.
    ja: |
      番号の付いた各項目について、<text> だけを根拠に判定してください。あなた自身の知識は使わないでください。
      項目は、はい・いいえで答える質問か、事実を述べた文です。
      - yes: 言い回しは違っても、文章にそのとおり書かれている。
      - no: 文章の内容と食い違う。
      - unknown: 文章からは判断できない。
guidelines:
  qag_faithfulness:
    en: The score is the share, from 0 to 1, of the answer's factual claims that the passages confirm.
    ja: 回答が述べている事実のうち、資料で裏付けられるものの割合（0〜1）が点数です。
  qag_coverage:
    en: >-
      Take the facts in the text beside the answer that a good reply or summary must have. The score is the share of
      them, from 0 to 1, that the answer gives.
    ja: よい回答や要約に欠かせない事実を原文から選びます。そのうち、回答が伝えているものの割合（0〜1）が点数です。
  selfcheckgpt:
    en: The score is the share, from 0 to 1, of the answer's sentences that are made up or wrong. Lower is better.
    ja: 回答の文のうち、作り話や誤りであるものの割合（0〜1）が点数です。低いほど良い回答です。
