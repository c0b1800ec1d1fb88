import io
import zlib

import pytest
from PIL import Image

from tenbin.errors import InputError
from tenbin.ingest import figure_pages, read_document

FONTS = (
    "/Font << /E << /Type /Font /Subtype /Type1 /BaseFont /Courier >> /J << /Type /Font /Subtype /Type0"
    " /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0"
    " /BaseFont /HeiseiMin-W3 /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>"
    " /FontDescriptor << /FontName /HeiseiMin-W3 /FontBBox [0 -120 1000 880] /Descent -120 >> >>] >> >>"
)
SCAN = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q\n"
FULL = "従業員は、業務のために出張するときは、あらかじめ所属長の承"


def text(words, x, top, size=10):
    shown = (
        f"/E {size} Tf <{words.encode().hex()}>"
        if words.isascii()
        else f"/J {size} Tf <{words.encode('utf-16-be').hex()}>"
    )
    return f"BT {x} {842 - top} Td {shown} Tj ET\n"


def lines(*all_words, x=70, top=150):
    return "".join(text(words, x, top + 15 * index) for index, words in enumerate(all_words))


def rule(x0, top0, x1, top1):
    return f"{x0} {842 - top0} m {x1} {842 - top1} l S\n"


def table(rows, top=300, sides=True):
    """An empty string continues the cell above."""
    bottom = top + 20 * len(rows)
    drawn = rule(70, bottom, 270, bottom) + "".join(
        rule(x, top, x, bottom) for x in ((70, 170, 270) if sides else (170,))
    )
    for number, row in enumerate(rows):
        for x, words in zip((70, 170), row, strict=True):
            y = top + 20 * number
            drawn += rule(x, y, x + 100, y) + text(words, x + 5, y + 14) if words else ""
    return drawn


@pytest.fixture
def pdf(tmp_path):
    def write(*pages, trailer=""):
        kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
        objects = [
            b"<< /Type /Catalog /Pages 2 0 R >>",
            f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode(),
        ]
        for content in pages:
            page = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << {FONTS} >>"
            packed = zlib.compress(content.encode())
            objects.append(f"<< {page} /Contents {len(objects) + 2} 0 R >>".encode())
            objects.append(b"<< /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream" % (len(packed), packed))
        data, index = b"%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            index += f"{len(data):010} 00000 n \n"
            data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        index += f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
        (tmp_path / "d.pdf").write_bytes(data + index.encode())
        return tmp_path / "d.pdf"

    return write


def blocks(path, **options):
    return read_document(path, **options).text.split("\n\n")


def test_a_japanese_regulation(pdf):
    def furniture(number):
        return text("株式会社つばめ　社外秘", 70, 40) + text(f"Rules, page {number} of 2", 280, 810)

    path = pdf(
        furniture(1)
        + text("旅費規程", 250, 120, 16)
        + lines("第1章　総則", "（目的）", "第1条　" + FULL[4:], "認を得る。", FULL),
        furniture(2) + lines("認を受ける。口頭でもよい。", "第2条（日当）", FULL, "第1条に定める額とする。"),
    )
    assert blocks(path) == [
        "<!-- page 1 -->",
        "# 旅費規程",
        "## 第1章 総則",
        "### 第1条（目的）",
        f"{FULL[4:]}認を得る。",
        f"{FULL}認を受ける。",
        "<!-- page 2 -->",
        "口頭でもよい。",
        "### 第2条（日当）",
        f"{FULL}第1条に定める額とする。",
    ]
    bare = read_document(path, structure="plain").text
    assert "社外秘\n" in bare and f"{FULL}\n" in bare and "#" not in bare and "<!--" not in bare


def test_columns_are_read_one_after_the_other_and_under_their_title(pdf):
    left = lines("Staff may work from home on", "three days a week, and they", "must tell their manager.")
    right = lines("Pay is sent by bank on the", "last day.", x=320)
    assert blocks(pdf(left + right + text("Handbook", 70, 120, 16)))[1:] == [
        "# Handbook",
        "Staff may work from home on three days a week, and they must tell their manager.",
        "Pay is sent by bank on the last day.",
    ]


def test_vertical_writing(pdf):
    columns = [FULL, "認を得る。"]
    drawn = "".join(text(c, 500 - 16 * i, 150 + 10 * j) for i, words in enumerate(columns) for j, c in enumerate(words))
    assert blocks(pdf(drawn))[1:] == [f"{FULL}認を得る。"]


@pytest.mark.parametrize("sides", [True, False])
def test_a_ruled_table_with_a_merged_cell_goes_on_under_its_header(pdf, sides):
    first = table([["Grade", "Yen"], ["Head", "100"], ["", "200"]], sides=sides)
    assert blocks(pdf(first, table([["Staff", "300"], ["Temp", "400"]], sides=sides)))[1::2] == [
        "| Grade | Yen |\n| --- | --- |\n| Head | 100 |\n| Head | 200 |",
        "| Grade | Yen |\n| --- | --- |\n| Staff | 300 |\n| Temp | 400 |",
    ]


def test_a_scan_is_refused_and_a_scanned_page_is_named(pdf, caplog):
    with pytest.raises(InputError, match=r"d\.pdf is scanned"):
        read_document(pdf(SCAN))
    read_document(pdf(lines("One."), SCAN, lines("Three.")))
    assert "d.pdf: these pages are pictures" in caplog.text and caplog.text.endswith(": 2\n")


def test_blank_encrypted_and_cut_files_are_named(pdf):
    with pytest.raises(InputError, match=r"d\.pdf holds no text"):
        read_document(pdf(""))
    locked = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O <{'11' * 32}> /U <{'22' * 32}> >>"
    with pytest.raises(InputError, match=r"d\.pdf is encrypted"):
        read_document(pdf(lines("Secret"), trailer=locked))
    path = pdf(lines("Text"))
    path.write_bytes(path.read_bytes()[:150])
    with pytest.raises(InputError, match=r"d\.pdf is damaged"):
        read_document(path)


def test_limits(pdf, monkeypatch):
    monkeypatch.setattr("tenbin.ingest.limits.PAGES", 2)
    monkeypatch.setattr("tenbin.ingest.limits.PARSED_BYTES", 2_000_000)
    with pytest.raises(InputError, match="has 3 pages, and the limit is 2"):
        read_document(pdf("", "", ""))
    with pytest.raises(InputError, match="unpacks to more than 2 MB"):
        read_document(pdf(" " * 3_000_000))


def test_figures_are_the_pages_with_drawings_or_scans(pdf):
    chart = "".join(f"{100 + 40 * bar} 400 20 {30 * bar} re f\n" for bar in range(1, 6))
    path = pdf(table([["a", "b"], ["c", "d"]]), lines("Sales by year") + chart, SCAN)
    drawing, scan = figure_pages(path)
    assert [(f.page, f.scanned) for f in (drawing, scan)] == [(2, False), (3, True)]
    assert read_document(path).text[: drawing.offset].endswith("Sales by year")
    assert Image.open(io.BytesIO(drawing.png)).convert("L").getextrema() == (0, 255)


def test_rows_parted_only_by_gaps_and_shading_keep_their_cells(pdf):
    frame = "".join(rule(70, y, 270, y) for y in (300, 320, 360)) + rule(70, 300, 70, 360) + rule(270, 300, 270, 360)
    shading = "q 0.9 g 70 502 100 20 re f 170 502 100 20 re f Q\n"
    rows = [("Grade", "Pay"), ("A", "450"), ("B", "300")]
    cells = "".join(text(a, 75, 314 + 20 * n) + text(b, 175, 314 + 20 * n) for n, (a, b) in enumerate(rows))
    page = shading + frame + rule(170, 300, 170, 320) + cells
    assert blocks(pdf(page))[1] == "| Grade | Pay |\n| --- | --- |\n| A | 450 |\n| B | 300 |"


def test_unruled_rows_are_not_joined_and_a_superscript_is_no_digit(pdf):
    rows = [("基本", "12000"), ("上級", "36000")]
    page = "".join(text(a, 70, 150 + 15 * n) + text(b, 300, 150 + 15 * n) for n, (a, b) in enumerate(rows))
    page += text("Up to 10", 70, 300) + text("3", 118, 296, size=6)
    assert blocks(pdf(page))[1:] == ["基本 12000", "上級 36000", "Up to 10³"]


def test_what_a_page_break_parts_is_kept_together(pdf):
    head = "".join(rule(x, 600, x, 680) for x in (70, 170, 370)) + rule(270, 620, 270, 680)
    head += "".join(rule(x, y, 370, y) for x, y in [(70, 600), (170, 620), (70, 640), (170, 660), (70, 680)])
    places = [("区分", 75, 614), ("上限", 175, 614), ("東京", 175, 634), ("大阪", 275, 634), ("部長", 75, 654)]
    places += [("1", 175, 654), ("2", 275, 654), ("3", 175, 674), ("4", 275, 674)]
    rest = (
        "".join(rule(x, 150, x, 170) for x in (70, 170, 270, 370)) + rule(70, 150, 370, 150) + rule(70, 170, 370, 170)
    )
    first = text("第1章 総則", 70, 150, size=14) + head + "".join(text(*place) for place in places)
    second = rest + text("5", 175, 164) + text("6", 275, 164) + text("（目的）", 70, 700)
    found = blocks(pdf(first, second, lines("第1条 旅費を支給する。", "附則", "四月から施行する。")))
    assert found[4:9] == [
        "| 区分 | 上限 / 東京 | 上限 / 大阪 |\n| --- | --- | --- |\n| 部長 | 5 | 6 |",
        "<!-- page 3 -->",
        "## 第1条（目的）",
        "旅費を支給する。",
        "# 附則",
    ]
