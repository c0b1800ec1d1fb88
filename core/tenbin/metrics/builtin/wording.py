"""What the judge knows about English and Japanese wording."""

import re

from tenbin.metrics.builtin.units import CALENDAR, DURATION, MONEY


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.I)


# Words that say nothing on their own: grammar, light verbs, and talk about the sources.
FILLER = frozenset(
    """
    a about above according across actually additionally after again against ahead all also although am an and another
    answer any anything approximately are around as at based be because been before being below besides between both
    but by can cannot certainly context could did do document documents does doing done during each eg either else
    entitled etc even ever every few following for from further furthermore get gets getting give given gives go goes
    got had has have having he hence her here hers him his how however i ie if in include included includes including
    inside instead into is it its itself just least less let like ll made make makes many may me mentioned might mine
    more moreover most much must my need needed needs neither never no nor not note now of off often ok on once one
    only onto or other otherwise our out over overall own passage passages per please provided question rather re
    really receive receives s said say says shall she should since so some something specifically stated states still
    such sure t take taken takes tell than that the their them then there therefore these they this those though
    through thus to too toward towards typically under unless until up upon us use used uses using usually ve very
    via was we well were what when where whereas whether which while who whom whose why will with within without would
    yes yet you your yours
    場合 必要 可能 以下 以上 以内 未満 上記 下記 記載 文書 資料 情報 回答 質問 具体的 一般的 基本的 特 例 等 他
    的 際 時 中 後 前 方 者 事 為 何 誰 私 及 又 並 行 受 取 出 対 関
    基 応 定 言 教 使 持 含 示 述 考 得 点 満 約 計 合計 毎 各 当該 結論 詳細 概要 要点
    """.split()  # noqa: SIM905
)

# Everyday words for what regulations call something else. The embeddings cannot tell these from look-alikes.
SYNONYMS = {
    "上司": "所属長", "上長": "所属長", "有休": "有給休暇", "年休": "有給休暇", "育休": "育児休業", "ボーナス": "賞与",
    "給料": "給与", "残業": "時間外労働", "社員": "従業員", "コピー": "写", "boss": "supervisor", "dept": "department",
    "staff": "employee", "timer": "time", "timers": "time",
}  # fmt: skip

_SOURCE = (
    r"(?:documents?|documentation|context|passages?|texts?|sources?|excerpts?|handbook|polic(?:y|ies)|regulations?|"
    r"rules|materials?|information|results|articles?)"
)
_NOT = r"(?:not|never|cannot|unable to|not able to)"
DECLINES = _any(
    rf"\b{_SOURCE}\b.{{0,40}}\b(?:do|does|did) not (?:\w+ly )?(?:say|state|mention|specify|contain|address|answer|"
    r"indicate|discuss|describe|tell|list|explain|define|give|(?:provide|include|offer|have) .{0,30}"
    r"(?:information|details?|answer|anything|mention)|cover (?:this|that|it|the (?:topic|question)))",
    r"\b(?:documents?|context|passages?|text|excerpts?|handbook)\b.{0,12} (?:do|does) not (?:provide|include|cover)",
    rf"\b{_SOURCE} (?:\w+ )?(?:(?:is|are) silent|says? nothing|makes? no (?:mention|reference))",
    rf"\b(?:I|we)\b.{{0,20}}\b{_NOT} (?:\w+ )?(?:know|find|answer|tell|say|determine|see|locate|confirm|"
    r"help (?:you )?with|sure|(?:provide|give|offer) (?:\w+ ){0,3}(?:answer|information|details?)|"
    r"have (?:\w+ ){0,3}(?:information|details?|answer|data))",
    rf"\b{_NOT} (?:be |\w+ly )?(?:mentioned|specified|stated|addressed|answered|determined|answerable|documented)\b",
    r"\bnot (?:\w+ ){0,2}(?:in|by|from) (?:the|these|this|any|your) (?:\w+ ){0,2}"
    r"(?:documents?|context|passages?|text|excerpts?|handbook)\b",
    r"\b(?:no|not enough|insufficient|not any) (?:\w+ ){0,2}(?:information|mention|details?|answer|indication)\b",
    rf"\b(?:outside|beyond) (?:of )?(?:the scope of |what )?(?:the|these|my) (?:\w+ )?(?:{_SOURCE}|knowledge)\b",
    rf"\bnothing (?:about .{{1,60}} )?in the (?:\w+ )?{_SOURCE}",
    r"\bnone of the (?:\w+ )?(?:documents|passages)|\bunanswerable\b|\bno idea\b|\b(?:not possible|"
    r"impossible|unable) to "
    r"(?:answer|say|tell|determine|find)",
    r"^\W*(?:unknown|n/a|not (?:found|available|known|sure|provided|given|listed)|do not know|"
    r"it is unclear|unclear)\W*$",
    r"(?:記載|記述|言及|明記|情報|説明|規定|定め|記され|書かれ|書いて|載って|触れられ|示され|述べられ)"
    r"(?:[はがもて]|され|など|自体|特に|特段|一切|どこに|文書(?:中|内)?に|資料に|含まれ|提供|示され|見られ|存在し){0,6}"
    r"(?:[あおい]?り?ません|ございません|い?ない|なし|無し|なく|おらず)(?!場合|とき|もの|限り|事項)",
    r"(?:文書|資料|コンテキスト|文脈|検索結果|ドキュメント)(?:の?[中内])?には?.{0,30}(?:含まれて|存在し)(?:い|おり)?(?:ません|ない)",
    r"情報が(?:不足|不十分|足り)|(?:答え|回答|判断)(?:する|いたす)?(?:の|こと)?[はが](?:難し|困難)|情報[をは]持(?:って|ち合わせて)(?:い|おり)ません",
    r"(?:記載|記述|情報|規定|定め)[はが]確認され(?:ません|ない)|(?:読み取れ|見受けられ|には触れてい)(?:ません|ない)",
    r"(?:見つか|見当た|見あた|わか|分か?|判)(?:りません|らない|らず|りかね)",
    r"(?:答え|回答|確認|判断|特定|見つけ|案内|読み取)(?:する|いた|る)?(?:こと[がは])?(?:でき(?:ません|ない|"
    r"かね)|られ(?:ません|ない)|しかね|不能|不可)",
    r"不明(?:です|$|。)|存じません|知りません",
)
# Sentences that are only manners.
COURTESY = _any(
    r"^\W*(?:sure|certainly|of course|(?:great|good) question|(?:I am |I'm )?sorry|I apologi[sz]e|"
    r"you(?: a|')re welcome|"
    r"thanks?(?: you)?(?: for .{0,30})?)\W*$",
    r"\b(?:hope (?:this|that) helps|let me know|feel free|happy to help|glad (?:I could|to) help|anything else)\b",
    r"^\W*(?:申し訳(?:ありません|ございません)が?|承知(?:いた)?しました|(?:ご質問|お問い?合わ?せ)(?:いただき)?、?ありがとうございます|"
    r"恐れ入りますが?|すみませんが?)\W*$",
    "お気軽に|お役に立て|ご不明な点|参考になれば",
)
# What leads up to an offer of help: "If you need more, let me know".
OFFER = _any(r"^\W*(?:if|should|for)\b", "(?:たら|れば|場合は?|際は|ついては?)$|^[ぁ-ん]*$")
REFERRAL = _any(
    r"\b(?:please|recommend|suggest|may want to|best to|could|should|try)\b.{0,30}\b(?:ask|contact|check|"
    r"consult|reach|refer)",
    r"(?:問い?合わ?せ|確認|相談|参照|お尋ね).{0,8}(?:ください|お勧め|おすすめ)",
)
GUESS = _any(
    r"\b(?:typically|usually|probably|likely|generally|commonly|normally|guess|believe|think|assume|most companies)\b",
    "おそらく|恐らく|一般的|一般に|通常|たぶん|多分|でしょう|と思|推測|相場",
)
ABOUT_SOURCES = _any(rf"\b{_SOURCE}\b", "文書|資料|規程|規則|コンテキスト")
# With a negation, talk of the question or of what was provided is a refusal in any wording; citing it is not.
ABOUT_THE_TASK = _any(
    r"\b(?:documents|context|passages|excerpts|(?:material|information)s? (?:provided|given|available)|"
    r"(?:this|that|your) question)\b",
    "検索結果|コンテキスト|ご質問|(?:提供|提示|いただい).{0,6}(?:文書|資料|情報)",
)
CITES = _any(r"\b(?:according to|based on|says?|states?|shows?)\b", "によ(?:る|れ|り)|に基づ|とあり|とされ")
ARTICLE = _any(r"\W*(?:第\d+[条章]|(?:article|section|chapter) \d)")
ARTICLE_HEADING = _any(r"(?:# |^)(?:第\d+条[ (]|article \d+[.:]? [(A-Z])")
TURN = _any(r",? \b(?:but|however|although|though)\b,? |; ", r"(?<=[んすたい])が、|(?<=ものの)、")

YES = _any(r"^\W*(?:yes|yeah|yep|correct|true)\s*(?:[^\w\s]|$|(?=you|it|the|I\b))", r"^\W*(?:はい|ええ)(?:\W|$)")
NO = _any(r"^\W*(?:no|nope|incorrect|false)\s*(?:[,.!:;)—–]|- |$|(?=you\b|it\b))", r"^\W*(?:いいえ|いえ)(?:\W|$)")
AFFIRMS = _any(
    r"\b(?:can|may|must|allowed|permitted|eligible|entitled|required|possible|free to|fine|is|are|will|"
    r"do|does|has|have)\b",
    "でき|可能|可$|よい|良い|いい|構い|かまい|認め|必要|ます|です|[るす]。?$|あり|なければ",
)
FORBIDS = _any(
    r"\b(?:prohibit|forbid|avoid|banned|barred|disallow|ineligible|unnecessary|excluded)\w*",
    "禁止|禁じ|避け|不可(?!欠)|不要|対象外|ダメ|だめ",
)
NEGATION = _any(
    r"\b(?:not|never|cannot|neither|nor|no|none|nobody|nothing|unable)\b(?! (?:only|just|more than|"
    r"less than|fewer than|"
    r"later than|earlier than|exceed|matter)\b|\. ?\d)",
    r"(?<![少危])(?:ない|なかった|ません|なく(?![とてな])|なし|無し|(?<=[らせれきわ])ず)",
)
# Negative in form only, or true only under a condition.
NOT_NEGATION = _any(
    r"(?:なければ|なくては|ないと|ねば)(?:なら|なり|いけ)(?:ない|ません|ず)",
    "かもしれ(?:ない|ません)|(?:かかわ|関わ)らず|問わ(?:ず|ない)",
    "(?:構|かま)(?:いません|わない)|(?:差し支え|問題)(?:ありません|ない)|超えない|のみならず|だけで(?:は)?なく",
)
CONDITIONAL = _any(
    r"\b(?:unless|without|except|until|if|otherwise)\b", "なければ|ない限り|ないと|しか|なしに|以外|ない場合|ないとき"
)
CLAUSE_BREAK = _any(
    r";|[,(] ?(?=not\b)|,? \b(?:but|while|whereas|however|although)\b",
    r"(?<=[んすたいる])が、|(?<=ではなく)|(?<=[しりずでき])、",
)
AND = _any(
    r"\b(?:and|as well as|plus)\b|[&;]",
    r"^(?:\)|こと|まで|以上|以内)*(?:と|および|及び|ならびに|並びに|かつ|に加えて?)、?$",
)
SUBJECT_FOLLOWS = _any(r" (?:for|in|on|at|if|when)\b")  # 5 days for a wedding
EXCLUDES = _any(r"\b(?:other|outside|except|non|not)\b", "以外|ほか|他|除")
# A prefix and its word. Short words only look negated: unit, income.
NEGATED_WORD = re.compile(r"un [a-z]{4,}|(?:non|dis|i[mn]) [a-z]{6,}|[不非無未] .{2,}")
OR = _any(r"^\W*(?:or|or maybe|or possibly|or perhaps|か|または|又は|もしくは|あるいは)\W*$")

YES_NO_QUESTION = _any(
    r"(?:^|[.,?] )(?:am|is|are|was|were|do|does|did|can|could|may|must|should|will|would|has|have)\b[^.,]*(?:,[^.]*)?$",
    r"(?:か|の)[?。]?$|[るいす]\?$",
)
QUESTION_WORD = _any(
    r"\b(?:who|whom|whose|what|which|when(?! (?:I|we|you|it|the|a|my|several)\b)|where|why|how)\b",
    "何|いつ|誰|だれ|どこ|どの|どれ|どちら|どんな|どう|いくら|いくつ|なぜ",
)
WANTS_ALL = _any(
    r"\b(?:all|list|conditions|requirements|steps|what are)\b",
    "すべて|全て|全部|条件|要件|手順|それぞれ|と.{1,12}を教え",
)
OFFERS_CHOICE = _any(r"\bor\b", "それとも|どちら|どっち")
WANTS_WIDTH = _any(r"\b(?:width|wide|range|span|spread|difference)\b", "幅|範囲|差")
# What a question asks for, and the units that answer it.
ASKS_FOR = [
    (_any(r"\bhow many (?:\w+ ){0,3}(?:days|weeks|nights)", "何(?:営業)?日|何週|何泊|日数"), {"day", "night", "date"}),
    (_any(r"\bhow many (?:\w+ ){0,2}(?:hours|minutes)", "何時間|何分"), {"minute"}),
    (_any(r"\bhow many (?:\w+ ){0,2}(?:months|years)", "何[かヶカ]月|何年"), {"month", "year"}),
    (
        _any(
            r"\bhow (?:long|soon|quickly|far (?:ahead|in advance)|much (?:notice|time|leave))|deadline",
            "どの[くぐ]らい|どれ[くぐ]らい|いつまで|期間|期限|締め?切",
        ),
        {*DURATION, "date"},
    ),
    (
        _any(
            r"\bhow much|\bwhat(?: is| are|'s)? .{0,40}\b(?:cost|price|fee|allowance|cap|limit|budget|"
            r"rate|amount|most)s?\b",
            "いくら|何円|金額|上限|限度額",
        ),
        {*MONEY, "percent"},
    ),
    (_any(r"percent", "何%|何パーセント|何割|割合|率"), {"percent"}),
    (_any(r"\bwhat time|\bwhat are .{0,20}hours", "何時(?!間)|時間帯|時刻"), {"clock"}),
    (_any(r"\bhow old|\bwhat age", "何歳"), {"age", "month", ""}),
    (_any(r"^when\b|\b(?:what|which) (?:date|day|year|month)", "いつ|何月"), {*CALENDAR, "clock"}),
    (
        _any(
            r"\bhow (?:many(?! (?:\w+ ){0,3}(?:days|weeks|nights|hours|minutes|months|years))|often)|\blength\b",
            "何(?:回|人|名|社|件|個|文字)|いくつ",
        ),
        {"", "count", "character"},
    ),
    (_any(r"\b(?:which|what) (?:article|section|chapter|clause|rule)", "何条|どの条"), {"article"}),
]
ASKS_WHO = _any(
    r"\b(?:who|whom|whose|which (?:department|division|office|team))\b", "誰|だれ|どこ|どの(?:部|課|本部)|何[部課]"
)
PARTY = _any(
    r"^(?:heads?|managers?|supervisors?|directors?|president|board|department|division|office|officer|"
    r"committee|team|ceo)$",
    r"^(?![一全内外細]部|[社機大]会|[成延最身特]長).+(?:長|部|課|室|会|役員|窓口|工場|支店|営業所|センター|責任者|管理者|"
    r"担当者?)$|^(?:上司|役員)",
)
# Nouns that come in kinds, which the word before them tells apart: a housing allowance is no meal allowance.
KINDS = _any(
    r"^(?:allowance|leave|department|division|factory|plant|branch|bonus|account|record|shift|committee|"
    r"insurance|plan)s?$"
)
# A word that makes the next one something else: a vice president is not the president.
DEMOTES = _any(r"(?:\b(?:vice|deputy|non|assistant)[ -]|副|準|非)$")

# Subjects that look alike and exclude each other.
CONTRASTS = [
    [_any(side) for side in group]
    for group in (
        (
            r"\bfull[- ]?tim\w+|正社員|正職員",
            r"\bpart[- ]?tim\w+|パート(?!ナ)|アルバイト",
            r"\bcontract(?:ors?| (?:employee|worker|staff))|契約社員",
            r"\btemporary (?:employee|worker|staff)|派遣社員",
            r"\binterns?\b|嘱託",
        ),
        (r"\bdomestic|国内", r"\b(?:overseas|abroad|international)|海外|国外"),
        (r"\b(?:child[- ]?care|parental)|育児|育休|子育て", r"\b(?:family|elder|nursing)[- ]care|介護"),
        (r"\bmaternity", r"\bpaternity"),
        (r"\bsummer|夏", r"\bwinter|冬"),
        (r"\bearly shift|早番", r"\blate shift|遅番", r"\bnight shift|夜勤"),
        (r"\bpaid\b(?= (?:leave|time)|\W*$)|有給", r"\bunpaid|無給"),
        (
            r"\b(?:following|next) month|翌月",
            r"\b(?:same|current) month|当月|同月",
            r"\b(?:previous|preceding) month|前月",
            "翌々月",
        ),
        (r"\b(?:same[- ]day|day) trip|日帰り", r"\bovernight|宿泊を伴う|泊まりがけ"),
        (r"\b(?:wedding|marriage|married)|結婚", r"\b(?:bereavement|funeral)|忌引", r"\bchildbirth|出産"),
        (r"税込", r"税抜"),
        (r"\bincreas\w+|増加|増額", r"\bdecreas\w+|減少|減額"),
        (
            r"\bmondays?|月曜",
            r"\btuesdays?|火曜",
            r"\bwednesdays?|水曜",
            r"\bthursdays?|木曜",
            r"\bfridays?|金曜",
            r"\bsaturdays?|土曜",
            r"\bsundays?|日曜",
        ),
    )
]
