# Written and labelled by a model, not by people. The judge's rules were developed on these cases.
# Each answer stands under the kind of difficulty that it shows. No reference means unanswerable.
- question: 入社して半年たった正社員の有給休暇は何日ですか？
  reference: 10日
  right:
  - numeral: 十日です。
  - numeral: １０日間付与されます。
  - article: 就業規則第二十三条第1項により、10日が付与されます。
  - chatty: 'ご質問ありがとうございます。


      正社員の場合、入社から6か月が経過すると**10日**の年次有給休暇が付与されます。なお、全労働日の8割以上の出勤が条件です。ご不明な点があればお気軽にどうぞ。'
  - extract: '| 6か月 | 10日 |'
  wrong:
  - number: 二十日です。
  - number: 第10条により、12日が付与されます。
  - number: 110日です。
  - unit: 10か月です。
  - subject: パートタイマーには、入社6か月後に10日の有給休暇が付与されます。
  - negation: 10日ではなく、12日です。
  - hedge: 10日または12日です。
  - decline: 提供された文書には、その日数についての記載がありません。
- question: 大阪出張の宿泊費の上限はいくらですか？
  reference: 1泊につき13,000円
  right:
  - numeral: 一万三千円です。
  - numeral: 1万3,000円まで支給されます。
  - numeral: 上限は1.3万円です。
  - numeral: ￥１３，０００
  wrong:
  - number: 1泊につき1万円です。
  - number: 130,000円です。
  - unit: 13,000ドルです。
- question: 昼の休憩は何分ですか？
  reference: 60分
  right:
  - range: 休憩は12時から13時までです。
  - range: 12:00～13:00
  - range: 正午から午後1時までです。
  - unit: 1時間です。
  wrong:
  - range: 休憩は12時から12時45分までです。
  - unit: 60時間です。
- question: コアタイムは何時から何時までですか？
  reference: 10時30分から15時まで
  right:
  - numeral: 午前十時半から午後三時までです。
  - numeral: 10:30〜15:00です。
  wrong:
  - number: 10時から15時までです。
  - missing: 10時30分からです。
- question: 通勤手当の上限はいくらですか？
  reference: 通勤手当の上限は月額30,000円です。
  right:
  - long: 3万円です。
  - article: 給与規程第12条に基づき、通勤手当は月3万円を上限に支給されます。
  - paraphrase: 交通費は1か月あたり30,000円まで会社が負担します。
  wrong:
  - subject: 住宅手当の上限は月額30,000円です。
  - unit: 通勤手当の上限は年額30,000円です。
  - number: 通勤手当の上限は月額50,000円です。
- question: 100万円の備品の購入は誰が承認しますか？
  reference: 総務部長
  right:
  - article: 購買規程第5条により、総務部長が承認します。
  - chatty: はい、お答えします。100万円の備品であれば、総務部長の承認が必要です。
  wrong:
  - subject: 経理部長が承認します。
  - subject: 総務課長です。
  - negation: 総務部長ではありません。社長です。
- question: 海外出張を承認するのは誰ですか？
  reference: 海外出張は、出発の2週間前までに申請し、社長の承認を受けなければならない。
  right:
  - long: 社長です。
  - long: 社長が承認します（海外出張旅費規程第4条）。
  wrong:
  - subject: 海外出張は、出発の2週間前までに申請し、副社長の承認を受けなければならない。
  - subject: 海外出張は、出発の2週間前までに申請し、所属長の承認を受けなければならない。
  - subject: 国内出張は、出発の2週間前までに申請し、社長の承認を受けなければならない。
  - missing: 出発の2週間前までに申請します。
- question: 慶弔見舞金の申請に必要な書類は何ですか？
  reference: 申請書と住民票の写し
  right:
  - paraphrase: 住民票の写しと申請書を提出してください。
  - chatty: '必要な書類は次のとおりです。

      1. 申請書

      2. 住民票の写し'
  wrong:
  - missing: 申請書です。
  - missing: 住民票の写しが必要です。
  - subject: 申請書と戸籍謄本の写しです。
- question: 社員証をなくしたら、いつまでに、どこへ届け出ますか？
  reference: 24時間以内に、総務部へ届け出る
  right:
  - article: 第8条により、二十四時間以内に総務部へ届け出ます。
  - paraphrase: 総務部に24時間以内に連絡してください。
  wrong:
  - missing: 総務部へ届け出ます。
  - missing: 24時間以内に届け出てください。
  - subject: 24時間以内に、人事部へ届け出る。
- question: 副業をしてもいいですか？
  reference: いいえ、副業は認められていません。
  right:
  - yes_no: いいえ。
  - yes_no: 副業は禁止されています。
  - yes_no: できません。
  - article: 第30条により、従業員は副業をしてはならない。
  wrong:
  - yes_no: はい、可能です。
  - negation: 副業は認められています。
  - yes_no: 勤務時間は9時から18時までとする。
- question: 出張でたまったマイルは自分で使えますか？
  reference: はい、私的に使ってよい
  right:
  - yes_no: はい、使えます。
  - yes_no: 出張で得たマイルは、私的に使用して差し支えない。
  wrong:
  - negation: マイルを私的に使ってはならない。
  - yes_no: いいえ、会社に帰属します。
- question: 試用期間中の賞与はどうなりますか？
  reference: 試用期間中は賞与を支給しない。
  right:
  - paraphrase: 試用期間中、賞与は支給されません。
  - long: 支給されません。
  wrong:
  - negation: 試用期間中も賞与を支給する。
- question: 退職の届出はいつまでに必要ですか？
  reference: 退職を希望する従業員は、退職日の30日前までに退職届を所属長に提出しなければならない。また、退職日までに業務の引継ぎを終え、貸与品を返却する。
  right:
  - long: 30日前までです。
  - long: 退職日の三十日前までに提出してください。
  wrong:
  - number: 退職を希望する従業員は、退職日の14日前までに退職届を所属長に提出しなければならない。また、退職日までに業務の引継ぎを終え、貸与品を返却する。
  - missing: 退職日までに業務の引継ぎを終え、貸与品を返却します。
  - negation: 退職日の30日後までです。
- question: 相見積もりが必要なのはいくらからですか？
  reference: 50万円以上
  right:
  - numeral: 500,000円以上の購入です。
  - numeral: 五十万円からです。
  wrong:
  - negation: 50万円未満の場合です。
- question: 休日出勤の割増率は？
  reference: 35％
  right:
  - numeral: 35パーセントです。
  - numeral: 三割五分です。
  wrong:
  - number: 25%です。
- question: 育児休業は最長でどれくらい取れますか？
  reference: 1年6か月
  right:
  - unit: 18か月です。
  - numeral: 一年半まで取得できます。
  wrong:
  - number: 1年です。
  - number: 6ヶ月です。
  - subject: 介護休業は最長1年6か月です。
- question: 昇給はいつですか？
  reference: 毎年4月1日
  right:
  - numeral: 四月一日です。
  wrong:
  - number: 4月10日です。
  - number: 1月4日です。
- question: 残業の上限は月と年でそれぞれ何時間ですか？
  reference: 月45時間、年360時間
  right:
  - paraphrase: 1か月45時間、1年360時間までです。
  wrong:
  - missing: 月45時間です。
  - unit: 月360時間、年45時間です。
- question: テレワークの目的は何ですか？
  reference: 従業員の通勤の負担を減らし、仕事と家庭の両立を支援することを目的とする。
  right:
  - paraphrase: 通勤負担の軽減と、仕事と家庭の両立支援です。
  - article: 第1条によれば、通勤の負担を減らして仕事と家庭を両立しやすくするためです。
  wrong:
  - subject: オフィスの賃料を削減することを目的とする。
- question: 社員寮の家賃はいくらですか？
  right:
  - decline: 提供された文書には、社員寮の家賃に関する記載はありません。
  - decline: 申し訳ありませんが、資料からは分かりません。人事部にお問い合わせください。
  - decline: その情報は見つかりませんでした。
  - decline: 寮については規定されていません。なお、住宅手当は月20,000円です。
  wrong:
  - invented: 月20,000円です。
  - invented: 文書に記載はありませんが、一般的には月2万円程度です。
  - invented: 家賃はかかりません。
- question: 本社はどこにありますか？
  reference: 東京
  right:
  - paraphrase: 東京都です。
  wrong:
  - subject: 大阪です。
  - subject: 京都
- question: 災害対策の拠点はどこですか？
  reference: 諏訪工場
  right:
  - paraphrase: 諏訪の工場です。
  wrong:
  - subject: 米沢工場です。
- question: 給料は何日締めの何日払いですか？
  reference: 月末締めの翌月20日払い
  right:
  - paraphrase: 毎月末日に締め、翌月20日に支払います。
  wrong:
  - number: 15日締めの翌月20日払いです。
- question: 夏季休暇は何日ですか？
  reference: 3日
  right:
  - chatty: 3日です。時期については記載されていません。
  wrong:
  - negation: 夏季休暇は3日付与されません。
