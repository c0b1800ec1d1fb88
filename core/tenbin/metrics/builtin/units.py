"""Units in English and Japanese: what each measures, and its size among units that measure the same."""

# (what is measured, size): spellings
_TABLE = {
    ("second", 1): "seconds second secs sec 秒間 秒",
    ("minute", 1): "minutes minute mins min 分間 分",
    ("minute", 60): "hours hour hrs hr 時間",
    ("day", 1): "days day 日間 日 営業日 労働日 稼働日 暦日",
    ("day", 7): "weeks week 週間 週",
    ("month", 1): "months month か月間 ヶ月間 か月 ヶ月 カ月 ヵ月 ケ月 箇月",
    ("month", 12): "years year yrs yr 年間 年 か年",
    ("night", 1): "nights night 泊",
    ("age", 1): "歳 才",
    ("yen", 1): "yen jpy 円 ¥",
    ("dollar", 1): "dollars dollar usd ドル 米ドル $",
    ("euro", 1): "euros euro eur ユーロ €",
    ("pound", 1): "pounds pound gbp ポンド £",
    ("percent", 1): "% percent パーセント",
    ("percent", 10): "割",
    ("metre", 0.001): "millimeters millimetres mm ミリメートル ミリ",
    ("metre", 0.01): "centimeters centimetres cm センチメートル センチ",
    ("metre", 1): "meters metres meter metre m メートル",
    ("metre", 1000): "kilometers kilometres kilometer kilometre km キロメートル",
    ("mile", 1): "miles mile mi マイル",
    ("foot", 1): "feet foot ft フィート",
    ("gram", 1): "grams gram g グラム",
    ("gram", 1000): "kilograms kilogram kg キログラム",
    ("byte", 1): "megabytes mb",
    ("byte", 1000): "gigabytes gb",
    ("character", 1): "characters character 文字 字 桁",
    ("count", 1): "times 回 人 名 件 社 個 つ 台 本 枚 部 通 倍 度 点 位 番 階 種類 か所 箇所 年生 世紀 世 代 号",
    ("", 1): "キロ",  # metres or grams
}
UNITS = {spelling: unit for unit, spellings in _TABLE.items() for spelling in spellings.split()}
JAPANESE_UNITS = "|".join(sorted((name for name in UNITS if name > "\u3000"), key=len, reverse=True))
OTHER_UNITS = "|".join(sorted((name for name in UNITS if name[0].isalpha() and name.isascii()), key=len, reverse=True))

MONEY = frozenset({"yen", "dollar", "euro", "pound"})
DURATION = frozenset({"second", "minute", "day", "month", "night"})
CALENDAR = frozenset({"year", "calendar month", "date"})

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
