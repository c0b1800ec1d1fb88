# Written and labelled by a model, not by people, after the rules were written. No rule was changed to suit these cases.
# Each answer stands under the kind of difficulty that it shows. No reference means unanswerable.
- question: 結婚したときの特別休暇は何日ですか？
  reference: 5日
  right:
  - numeral: 五日間です。
  - article: 第31条第1項第1号に基づき、本人の結婚の場合は5日の休暇を取得できます。
  - chatty: ご結婚おめでとうございます！特別休暇は**５日**です。入籍日から6か月以内に取得してください。
  wrong:
  - number: 第5条により3日です。
  - number: 十五日です。
  - unit: 5週間です。
- question: 制服のクリーニング代の補助は？
  reference: 制服のクリーニング代として、月に2,500円を補助する。
  right:
  - long: 毎月二千五百円です。
  - article: 福利厚生規程第7条では、月額2,500円の補助が定められています。
  wrong:
  - number: 制服のクリーニング代として、月に5,200円を補助する。
  - negation: 制服のクリーニング代は補助されません。
  - subject: 作業靴の購入代として、月に2,500円を補助する。
- question: 夜勤の仮眠時間はどれくらいですか？
  reference: 2時間
  right:
  - range: 午前1時から午前3時までです。
  - unit: 120分です。
  wrong:
  - range: 1時から2時までです。
- question: 社用車の事故は誰に報告しますか？
  reference: 安全運転管理者と所属長
  right:
  - paraphrase: 上司および安全運転管理者に報告します。
  - article: 車両管理規程第14条により、所属長と安全運転管理者へ報告してください。
  wrong:
  - missing: 所属長に報告します。
  - missing: 安全運転管理者です。
  - subject: 防火管理者と所属長に報告します。
- question: 契約社員の契約期間は最長で何年ですか？
  reference: 契約社員の契約期間は最長3年とする。
  right:
  - numeral: 三年です。
  - unit: 最長36か月です。
  wrong:
  - subject: 嘱託社員の契約期間は最長3年とする。
  - number: 契約社員の契約期間は最長5年とする。
- question: 社印の管理責任者は誰ですか？
  reference: 管理本部長
  right:
  - article: 印章管理規程第3条により、管理本部長が管理します。
  wrong:
  - subject: 営業本部長です。
  - subject: 管理部長です。
  - decline: 申し訳ございませんが、ご提示の資料では確認できませんでした。
- question: 私物のUSBメモリを業務に使えますか？
  reference: 使用できない
  right:
  - yes_no: いいえ、使えません。
  - yes_no: 私物のUSBメモリの業務利用は禁止です。
  wrong:
  - yes_no: はい、使用できます。
  - negation: 私物のUSBメモリは業務に使用できます。
- question: 半日単位で有給休暇を取れますか？
  reference: はい。年10回まで取得できます。
  right:
  - yes_no: 取得できます。上限は年十回です。
  - yes_no: はい、可能です。
  wrong:
  - number: はい。年5回まで取得できます。
  - negation: 半日単位では取得できません。
- question: 懲戒の種類をすべて教えてください。
  reference: けん責、減給、出勤停止、懲戒解雇
  right:
  - paraphrase: 懲戒解雇、出勤停止、減給、けん責の4種類です。
  wrong:
  - missing: けん責と減給です。
  - missing: けん責、減給、出勤停止の3つです。
- question: 健康診断はいつ実施されますか？
  reference: 毎年10月
  right:
  - numeral: 十月に行われます。
  wrong:
  - number: 毎年4月です。
- question: 転勤のときの支度金はいくらですか？
  reference: 転勤を命じられた従業員には、支度金として15万円を支給する。家族を帯同するときは、これに5万円を加える。引越費用は会社が実費を負担する。
  right:
  - long: 150,000円です。
  - long: 支度金は十五万円で、家族帯同なら5万円が加算されます。
  wrong:
  - number: 5万円です。
  - missing: 引越費用は会社が実費を負担します。
- question: 領収書をなくしたらどうすればいいですか？
  reference: 支払証明書を作成し、所属長の承認を得る
  right:
  - paraphrase: 支払証明書を書いて、上司に承認してもらってください。
  - article: 経費規程第9条のとおり、支払証明書を作成のうえ所属長の承認を受けます。
  wrong:
  - missing: 支払証明書を作成します。
  - subject: 始末書を作成し、所属長の承認を得る。
- question: 内部通報の記録はなぜ保管するのですか？
  reference: 再発防止に役立てるため
  right:
  - paraphrase: 同じ問題が再び起きないようにするためです。
  wrong:
  - subject: 人事評価に役立てるためです。
- question: 社員食堂の営業時間は？
  right:
  - decline: 社員食堂の営業時間については、参照した規程に記述がございません。
  - decline: 与えられた情報だけではお答えできません。
  - decline: 該当する規定は見当たりませんでした。総務部にご確認ください。
  wrong:
  - invented: 11時30分から13時30分までです。
  - invented: 明記されていませんが、おそらく12時から13時です。
