name: keeps_to_policy
type: rubric
scale: yes-no
prompt: |
  # 評価すること
  返信で約束している内容は、すべて規定の範囲内ですか。

  # 規定
  {{contexts}}

  # お客様のメッセージ
  {{question}}

  # 返信
  {{answer}}
