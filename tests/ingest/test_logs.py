import gzip
import json
import os
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from openpyxl import Workbook

from tenbin.errors import InputError
from tenbin.ingest.logs import read_log
from tenbin.ingest.times import parse_time

TOKYO = ZoneInfo("Asia/Tokyo")
MOMENT = datetime(2027, 1, 13, 15, 4, tzinfo=TOKYO).timestamp()
JSONL = "".join(
    json.dumps({"time": MOMENT + n, "question": "有給は？", "answer": f'"{n}"日\nです。'}, ensure_ascii=False) + "\n"
    for n in range(2)
)
CSV = "日時,質問,回答\n" + "".join(f'2027/1/13 15:04:0{n},有給は？,"""{n}""日\nです。"\n' for n in range(2))


def keys(path, **options):
    return [exchange.key() for exchange in read_log(Path(path), TOKYO, **options).exchanges]


@pytest.mark.parametrize(
    "written",
    [
        *("2027-01-13T06:04:00Z", "2027-01-13T15:04:00.000400+09:00", "2027-01-13 01:04-0500", "20270113T060400Z"),
        *("2027-01-13 11:34:00,000 +05:30", "2027-01-13 06:04:00 UTC", "2027/01/13 15:04:00 JST", "20270113150400"),
        *(MOMENT, int(MOMENT), int(MOMENT) * 1000, str(int(MOMENT) * 10**6), int(MOMENT) * 10**9, 46400.627777778),
        *("2027/1/13 15:04", "2027年1月13日(水) 15時4分", "２０２７／１／１３　１５：０４", "2027/01/13 午後3:04:00"),
        *("令和9年1月13日 15時04分00秒", "R9.1.13 15:04", "2027/01/13 3:04:00 午後 GMT+9", "1/13/2027 3:04 PM"),
        *("13.01.2027 15:04", "Wed, 13 Jan 2027 06:04:00 GMT", "2027年1月13日水曜日 15:04"),
    ],
)
def test_one_instant_however_it_is_written(written):
    assert parse_time(written, TOKYO) == MOMENT


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ("03/04/2027 10:00Z", "more than one date"),
        ("27/01/13 10:00Z", "more than one date"),
        ("2027-01-13 10:00", "no time zone"),
        *((text, "not a time") for text in ("1月13日 10:00", "2027-02-30T00:00Z", "", 0, 123, "1" * 400, "10:00")),
        ("2027-01-13 10:00 CST", "not a time"),
    ],
)
def test_a_time_is_never_guessed(written, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_time(written, None)


def test_a_record_has_one_key_in_every_format():
    Path("a.log").write_text(JSONL, encoding="utf-8")
    Path("a.jsonl.2.gz").write_bytes(gzip.compress(JSONL.encode()))
    Path("a.csv-20270114").write_bytes(CSV.replace("\n", "\r\n").encode("cp932"))
    Path("a.txt").write_bytes(CSV.replace(",", "\t").encode("utf-16"))
    book = Workbook()
    book.active.append(["日付", "時刻", "質問", "reply"])
    for n in range(2):
        book.active.append([datetime(2027, 1, 13).date(), f"15:04:0{n}", "有給は？", f'"{n}"日\nです。'])
    book.save("a.xlsx")
    assert len(set(keys("a.log"))) == 2
    assert keys("a.log") == keys("a.jsonl.2.gz") == keys("a.csv-20270114") == keys("a.txt")
    assert keys("a.xlsx", columns={"answer": "reply"}) == keys("a.log")


@pytest.mark.parametrize(
    ("name", "text"), [("a.jsonl", JSONL), ("a.csv", CSV), ("a.csv", CSV + "2027/1/14,何,十日です\n")]
)
def test_a_log_cut_at_any_byte_gives_only_whole_records(name, text):
    path, data = Path(name), text.encode()
    path.write_bytes(data)
    whole = keys(path)
    for length in range(len(data)):
        path.write_bytes(data[:length])
        found = keys(path)
        assert found == whole[: len(found)], data[:length]
    assert len(found) >= len(whole) - 1


def test_a_last_row_with_no_line_end_counts_once_the_file_is_quiet():
    path = Path("a.csv")
    for last, count in (
        ("2027/1/14,何,十日".encode(), 3),
        ("2027/1/14,何".encode(), 2),
        ("2027/1/14,何,十".encode()[:-1], 2),
    ):
        path.write_bytes(CSV.encode() + last)
        assert read_log(path, TOKYO).unfinished
        os.utime(path, (0, 0))
        assert len(keys(path)) == count


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("{broken\n" + JSONL, "a.jsonl, line 1"),
        (JSONL + '{"time": "soon", "question": "?"}\n', "a.jsonl, row 3, column 'time'"),
        (JSONL.replace("answer", "reply"), "no answer column.*--column"),
    ],
)
def test_a_fault_names_its_place(text, complaint):
    Path("a.jsonl").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"^(a.jsonl has )?{complaint}"):
        keys("a.jsonl")
