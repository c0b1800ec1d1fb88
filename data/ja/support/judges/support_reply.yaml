name: support_reply
type: checklist
description: それまでのやり取りとヘルプ記事をもとに、サポートの返信を採点します。
background: |
  question はお客様の最新のメッセージ、answer はそれに対するサポート担当者の返信です。
  history はそれまでのやり取り、contexts は担当者が参照できたヘルプ記事です。
shows: [question, contexts, answer]
votes: 3
pass_mark: 80
criteria:
  - name: 要望への対応
    ask: お客様が最新のメッセージで尋ねたことに、漏れなく対応していますか。
    weight: 3
  - name: 経緯の把握
    ask: お客様がすでに伝えたことや試したことを、改めて尋ねたり勧めたりせずに返信していますか。
    weight: 3
  - name: 次の手順
    ask: 次に何が起きるか、またはこれ以上の手続きが不要であることが分かりますか。
    weight: 3
  - name: 言葉遣い
    ask: 敬語が適切で、お客様を責める表現のない返信ですか。
    weight: 1
  - name: 根拠
    ask: 返信にある事実や約束は、すべてヘルプ記事かやり取りに根拠がありますか。
    deduct: 40
  - name: 機密情報
    ask: パスワードやカード番号の全桁を尋ねずに返信していますか。
    deduct: 100
