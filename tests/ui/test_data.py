import time

import pytest

from tenbin.workflows import library
from tenbin.workflows.editing import change_question
from tests.drafting import writer
from tests.ui.reading import page_text

CSV = "id,question,reference,source,code\n1,When is pay day?,25th,pay,007\n2,when is pay day,,bonus,NA\n"
PAY = "# Pay\n\n## Day\n\nPay day is the 25th of each month.\n\n## Bonus\n\nA bonus is paid in June and December."


@pytest.fixture
def mine(store):
    library.save_dataset(store, "mine", ("q.csv", CSV.encode()))
    library.save_documents(store, "mine", [("pay.md", PAY.encode()), ("logo.png", b"")])


def saved(store, name="mine"):
    return library.read_dataset(library.find_entry(store, "datasets", f"datasets/{name}"))


def box(app, column):
    return next(each for each in (*app.text_area, *app.text_input) if each.key.startswith(f"{column}-"))


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def test_flags_are_counted_filtered_and_explained(visit, mine):
    app = visit("data", show="unknown_source")
    assert list(app.dataframe[0].value["id"]) == ["2"]
    for words in ("same as question 1", "no reference answer", "'bonus' is not one of the documents"):
        assert words in page_text(app)
    assert "該当する質問はありません" in page_text(visit("data", locale="ja-JP", q="nothing like it"))


def test_editing_adding_deleting_and_undoing(visit, store, mine):
    app = visit("data", id="2")
    box(app, "reference").set_value('["1/2", "007"]')
    press(app, "Save")
    assert (saved(store)[1].reference, saved(store)[1].columns) == (("1/2", "007"), {"code": "NA"})
    assert "no reference answer" not in page_text(app)
    before = saved(store)
    press(app, "Delete")
    assert saved(store) == before[:1]
    press(app, "Bring back question 2")
    press(app, "Add")
    box(app, "question").set_value("A new one?")
    press(app, "Add the question")
    assert saved(store)[:2] == before and (saved(store)[2].id, saved(store)[2].question) == ("3", "A new one?")


def test_a_late_editor_is_told_and_keeps_what_they_typed(visit, store, mine):
    app = visit("data")
    change_question(store, "datasets/mine", saved(store)[0], {"reference": "Hers"})
    box(app, "reference").set_value("Mine")
    press(app, "Save")
    assert "changed 'reference' to: Hers" in page_text(app)
    assert (saved(store)[0].reference, box(app, "reference").value) == (("Hers",), "Mine")
    press(app, "Save")
    assert saved(store)[0].reference == ("Mine",)


def test_the_demo_is_copied_and_not_changed(visit, store):
    demo = library.find_entry(store, "datasets", "demo/en/questions.csv")
    before = library.read_dataset(demo)
    app = visit("data")
    box(app, "category").set_value("mine")
    press(app, "Save")
    assert "copy 'demo-en-copy'" in page_text(app) and app.selectbox("url-documents").value == "demo/en/handbook"
    assert saved(store, "demo-en-copy") == [before[0].model_copy(update={"category": "mine"}), *before[1:]]
    assert library.read_dataset(demo) == before


def test_documents_as_read_and_as_chunked_with_what_was_skipped(visit, store, mine):
    app = visit("data", tab="documents")
    assert app.code[0].value == PAY
    assert "mine: pictures, styles and scripts are not read: logo.png" in page_text(app)
    assert str(store.home) not in page_text(app)
    app = visit("data", tab="documents", view="chunks")
    assert len(app.code) == 1
    app.number_input("chunk-size").set_value(60).run()
    assert [code.value.splitlines()[0] for code in app.code] == ["## Day", "## Bonus"]


def test_drafts_are_written_then_accepted_edited_or_rejected(visit, store, endpoint, tmp_path):
    endpoint.script = writer
    (tmp_path / "tenbin.toml").write_text('[dashboard]\nmodels = ["openai:gpt-4o-mini"]\n')
    app = visit("data", tab="write")
    press(app, "Estimate and write")
    assert "Choose the model" in page_text(app)
    app.selectbox("writer").set_value("openai:gpt-4o-mini")
    app.number_input("count").set_value(4)
    press(app, "Estimate and write")
    assert app.metric[0].label == "Estimated cost" and not endpoint.requests
    press(app, "Write questions")
    deadline = time.monotonic() + 60
    while "4 of 4 questions were written" not in page_text(app):
        assert time.monotonic() < deadline and not app.error
        time.sleep(0.2)
        app.run()
    assert box(app, "evidence").value in app.code[0].value
    press(app, "Accept")
    box(app, "question").set_value("In my words?")
    press(app, "Accept")
    press(app, "Reject")
    assert [(question.id, question.columns["origin"]) for question in saved(store, "demo-en-questions")] == [
        ("g001", "model-written, accepted"),
        ("g002", "model-written, edited and accepted"),
        ("g004", "model-written"),
    ]
