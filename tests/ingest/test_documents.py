import io
import unicodedata
import zipfile

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from tenbin.errors import InputError
from tenbin.ingest import figure_pages, read_document, read_documents

MERGED = "| 区分 | 額 |\n| --- | --- |\n| 部長 | 100 |\n| 部長 | 200 |"


def picture():
    buffer = io.BytesIO()
    Image.new("RGB", (300, 200), "red").save(buffer, "JPEG")
    return buffer


def fill(table):
    table.cell(1, 0).merge(table.cell(2, 0))
    for place, text in {(0, 0): "区分", (0, 1): "額", (1, 0): "部長", (1, 1): "100", (2, 1): "200"}.items():
        table.cell(*place).text = text


def test_a_folder_is_read_in_order_without_hidden_and_lock_files(tmp_path, caplog):
    folder = tmp_path / "docs"
    guide = unicodedata.normalize("NFD", "ガイド.txt")
    for name in ["b.md", "a/z.MD", guide, ".git/x.md", "~$lock.docx", "Thumbs.db", "logo.png"]:
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes("# 就業規則について\r\n本文です。".encode("cp932"))
    seen = []
    documents = read_documents(folder, progress=lambda *step: seen.append(step[1:]))
    assert [document.path for document in documents] == ["a/z.MD", "b.md", "ガイド.txt"]
    assert {document.text for document in documents} == {"# 就業規則について\n本文です。"}
    assert seen[-1] == (3, 3)
    assert "logo.png" in caplog.text


def test_every_unreadable_file_is_named_at_once(tmp_path):
    files = {
        "a.md": (b"", "is empty"),
        "b.txt": (b" \n", "holds no text"),
        "c.doc": (b"x", "is not a document"),
        "d.docx": (b"\xd0\xcf\x11\xe0rest", "is encrypted"),
        "e.pptx": (b"PK", "is damaged"),
        "f.html": (b"<title>App</title><script>run()</script>", "holds no text"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError) as caught:
        read_documents(tmp_path)
    for line, (name, (_, cause)) in zip(str(caught.value).splitlines(), files.items(), strict=True):
        assert f"{name} {cause}" in line


def test_a_conversion_is_kept_by_content(tmp_path, monkeypatch):
    page, cache = tmp_path / "a.html", tmp_path / "cache"
    page.write_text("<h1>Old</h1>")
    read_document(page, cache=cache)
    page.write_text("<h1>New</h1>")
    assert read_document(page, cache=cache).text == "# New"
    assert read_document(page, cache=cache, structure="plain").text == "New"
    monkeypatch.delattr("tenbin.ingest.documents.convert")
    assert read_document(page.rename(tmp_path / "b.html"), cache=cache).text == "# New"


def test_html(tmp_path):
    (tmp_path / "a.html").write_text(
        "<nav>Home</nav><h1>旅費</h1><div>出張の\n  <ruby>手当<rt>てあて</rt></ruby></div><p># not a <b>heading</b></p>"
        "<ol start=3><li>One<ul><li>Inner</ul><li>Two</ol><p hidden>No</p>"
        "<table><tr><th>区分<th>額<tr><td rowspan=2>部長<td>100<tr><td>200</table>",
        "utf-8",
    )
    assert read_document(tmp_path / "a.html").text == (
        f"# 旅費\n\n出張の 手当\n\n\\# not a heading\n\n3. One\n  - Inner\n4. Two\n\n{MERGED}"
    )


def test_plain_markdown_loses_its_structure_and_no_words(tmp_path):
    (tmp_path / "a.md").write_text(f"# 旅費\n\n**Send** to <name>@corp\n\n{MERGED}", "utf-8")
    assert read_document(tmp_path / "a.md", structure="plain").text == (
        "旅費\n\nSend to <name>@corp\n\n区分 額\n部長 100\n部長 200"
    )


def test_word(tmp_path):
    document = docx.Document()
    for definition in (
        '<w:abstractNum {} w:abstractNumId="90"><w:lvl w:ilvl="0"><w:lvlText w:val="第%1条"/></w:lvl>'
        '<w:lvl w:ilvl="1"><w:numFmt w:val="decimalEnclosedCircle"/><w:lvlText w:val="%2"/></w:lvl></w:abstractNum>',
        '<w:num {} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(definition.format(nsdecls("w"))))
    document.add_heading("旅費規程", 1)
    for depth, text in [(0, "目的"), (1, "出張"), (1, "赴任"), (0, "日当を支給する。"), (1, "国内")]:
        numbering = document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_numId().val, numbering.get_or_add_ilvl().val = 90, depth
    document.add_picture(picture())
    edited = document.add_paragraph("第1条に定める額は")._p
    edited.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>旧額</w:delText></w:r></w:del>"))
    edited.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>次のとおり</w:t></w:r></w:ins>"))
    fill(document.add_table(3, 2))
    document.save(tmp_path / "a.docx")
    before = "# 旅費規程\n\n## 第1条 目的\n\n  ① 出張\n  ② 赴任\n\n## 第2条\n\n日当を支給する。\n\n  ① 国内"
    assert read_document(tmp_path / "a.docx").text == f"{before}\n\n第1条に定める額は次のとおり\n\n{MERGED}"
    (figure,) = figure_pages(tmp_path / "a.docx")
    assert (figure.offset, figure.page, figure.png[:4]) == (len(before), None, b"\x89PNG")


def test_slides(tmp_path):
    deck = pptx.Presentation()
    first, second = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (1, 6))
    first.shapes.title.text = "Plan"
    first.placeholders[1].text = "Hire\nTrain"
    first.notes_slide.notes_text_frame.text = "Say why."
    data = CategoryChartData()
    data.categories = ["Q1", "Q2"]
    data.add_series("Sales", [3, 4])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 900, 99, 99, data)
    fill(second.shapes.add_table(3, 2, 0, 0, 99, 99).table)
    second.shapes.add_picture(picture(), 0, 2000)
    deck.save(tmp_path / "a.pptx")
    assert read_document(tmp_path / "a.pptx").text == (
        f"<!-- page 1 -->\n\n# Plan\n\n- Hire\n- Train\n\nSay why.\n\n<!-- page 2 -->\n\n{MERGED}\n\n"
        "|  | Sales |\n| --- | --- |\n| Q1 | 3 |\n| Q2 | 4 |"
    )
    assert [figure.page for figure in figure_pages(tmp_path / "a.pptx")] == [2]


def test_size_limits(tmp_path, monkeypatch):
    monkeypatch.setattr("tenbin.ingest.limits.FILE_BYTES", 1_000_000)
    monkeypatch.setattr("tenbin.ingest.limits.PARSED_BYTES", 2_000_000)
    (tmp_path / "a.txt").write_text("x" * 1_000_001)
    with zipfile.ZipFile(tmp_path / "b.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 3_000_000)
    with pytest.raises(InputError, match=r"a\.txt is larger than 1 MB.*\n.*b\.docx unpacks to more than 2 MB"):
        read_documents(tmp_path)


def test_real_office_files(public_data):
    (word,) = (public_data / "office").glob("434*.docx")
    text = read_document(word).text
    assert "\n## 1.1 法人データモデルの項目\n" in text
    assert "\n| ID群 | 必 |  | 必 |\n" in text


def test_a_superscript_stays_one_and_struck_or_hidden_text_is_left_out(tmp_path):
    document, deck = docx.Document(), pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    in_word, on_slide = document.add_paragraph("10"), slide.shapes.title.text_frame.paragraphs[0]
    on_slide.text = "10"
    for text, mark, attribute in [
        ("3", "superscript", ("baseline", "30000")),
        ("old", "strike", ("strike", "sngStrike")),
    ]:
        setattr(in_word.add_run(text).font, mark, True)
        run = on_slide.add_run()
        run.text = text
        run._r.get_or_add_rPr().set(*attribute)
    in_word.add_run("note").font.hidden = True
    document.save(tmp_path / "a.docx")
    deck.save(tmp_path / "a.pptx")
    (tmp_path / "a.html").write_text("<p>10<sup>3</sup><del>old</del></p>")
    assert [each.text for each in read_documents(tmp_path, structure="plain")] == ["10³"] * 3


def test_scratch_files_are_passed_over_and_a_garbled_name_is_refused(tmp_path):
    for name in ("a.txt", "~WRL0001.tmp", "a.txt:Zone.Identifier"):
        (tmp_path / name).write_text("Text")
    assert [each.path for each in read_documents(tmp_path)] == ["a.txt"]
    (tmp_path / "a.txt").rename(tmp_path / "\udc8bK.txt")
    with pytest.raises(InputError, match=r"K\.txt: the name is garbled"):
        read_documents(tmp_path)
