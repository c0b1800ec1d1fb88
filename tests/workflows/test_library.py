import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from tenbin.errors import InputError
from tenbin.records import Question
from tenbin.workflows import library

FAQ = ("faq.csv", "質問,模範解答,部署\n有給は？,10日,人事\n".encode("cp932"))


def own(store, kind):
    return [entry.name for entry in library.list_entries(store, kind) if not entry.read_only]


def test_an_upload_is_kept_as_it_came(store):
    entry = library.save_dataset(store, "faq", FAQ)
    assert entry == library.find_entry(store, "datasets", "datasets/faq")
    assert entry.path.read_bytes() == FAQ[1]
    assert [(row.question, row.reference) for row in library.read_dataset(entry)] == [("有給は？", ("10日",))]


@pytest.mark.parametrize("name", ["../../x", "/etc/x", "..\\x", "a\0b", ".hidden", "CON", "a:b*?"])
def test_no_name_leaves_the_shelf_or_hides(store, name):
    entry = library.save_dataset(store, name, (f"{name}.csv", FAQ[1]))
    assert entry.path.resolve().parents[1] == store.home / "library" / "datasets"
    assert own(store, "datasets") == [entry.name] and not entry.name.startswith(".")
    assert len(library.read_dataset(entry)) == 1


@pytest.mark.parametrize("name", ["", " ", "..", "長" * 61])
def test_an_unusable_name_is_refused(store, name):
    with pytest.raises(InputError, match="cannot be used as a name"):
        library.save_dataset(store, name, FAQ)


def test_what_cannot_be_read_is_not_kept_and_is_named_without_the_servers_path(store):
    with pytest.raises(InputError, match=r"^odd\.csv has no question column"):
        library.save_dataset(store, "odd", ("odd.csv", b"ask,gold\nWhy?,So\n"))
    with pytest.raises(InputError, match=r"^bad\.pdf.*\nsub/empty\.md is empty"):
        library.save_documents(store, "rules", [("ok.md", b"Text"), ("bad.pdf", b"no"), ("sub/empty.md", b"")])
    with pytest.raises(InputError, match="Two of the files"):
        library.save_documents(store, "rules", [("a.md", b"One"), ("../a.md", b"Two")])
    assert not [path for path in (store.home / "library").rglob("*") if path.is_file()]


def test_a_column_mapping_stays_with_the_dataset(store):
    upload = ("odd.csv", b"ask,gold,other\nWhy?,So,Else\n")
    assert library.preview_upload(store, upload).columns == ("ask", "gold", "other")
    entry = library.save_dataset(store, "odd", upload, {"question": "ask", "reference": "gold"})
    assert library.read_dataset(entry)[0].reference == ("So",)
    library.set_columns(entry, {"question": "ask", "reference": "other"})
    with pytest.raises(InputError, match="no question column"):
        library.set_columns(entry, {"question": ""})
    assert library.read_dataset(library.find_entry(store, "datasets", "datasets/odd"))[0].reference == ("Else",)


def test_nothing_is_overwritten_unasked(store):
    library.save_documents(store, "rules", [("a.md", b"One"), ("sub/b.md", b"Two"), (".DS_Store", b"\0")])
    entry = library.save_documents(store, "rules", [("sub/b.md", b"Two"), ("a.md", b"One")])
    with pytest.raises(library.NameTaken):
        library.save_documents(store, "rules", [("a.md", b"Changed")])
    assert [document.path for document in library.read_corpus(store, entry)] == ["a.md", "sub/b.md"]
    assert library.free_name(store, "documents", "rules") == "rules-2"
    library.save_documents(store, "rules", [("a.md", b"Changed")], replace=True)
    assert [document.text for document in library.read_corpus(store, entry)] == ["Changed"]


def test_questions_added_at_once_are_all_kept_and_the_upload_is_untouched(store):
    uploaded = library.save_dataset(store, "faq", FAQ)
    added = [Question(id="", question=f"={number}?", reference=("007",)) for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda question: library.append_question(store, "datasets/faq", question), added))
    questions = library.read_dataset(library.find_entry(store, "datasets", "datasets/faq"))
    assert [row.id for row in questions] == list("12345")
    assert questions[0].columns == {"部署": "人事"}
    assert {row.identity() for row in questions[1:]} == {row.identity() for row in added}
    assert uploaded.path.read_bytes() == FAQ[1]
    with pytest.raises(InputError, match="has this question already"):
        library.append_question(store, "datasets/faq", added[0])


def test_the_demo_is_offered_read_only(store):
    assert library.read_corpus(store, library.find_entry(store, "documents", "demo/ja/handbook"))
    with pytest.raises(InputError, match="cannot be changed"):
        library.append_question(store, "demo/en/questions.csv", Question(id="", question="New?"))


def test_a_scan_is_kept_for_a_vision_model_and_refused_to_any_other_reading(store):
    scan = io.BytesIO()
    Image.new("RGB", (80, 110), "gray").save(scan, "PDF")
    entry, warnings = library.save_documents(store, "scans", [("a.pdf", scan.getvalue())]), []
    library.read_corpus(store, entry, warn=warnings.append, allow_scans=True)
    assert "a.pdf: these pages are pictures" in str(*warnings)
    with pytest.raises(InputError, match="is scanned"):
        library.read_corpus(store, entry)
