import tenbin
from tenbin.store.labels import list_reviews, review_labels
from tenbin.workflows.judges import saved_judges
from tests.experiments import MODEL, write_experiment
from tests.reviews import A, B, by_table, judged_run, label_all, new_review
from tests.ui.reading import page_text


def press(app, start):
    return next(button for button in app.button if (button.key or "").startswith(start)).click().run()


def test_an_owner_sets_up_a_review_of_the_top_three_with_a_guideline_of_their_own(store, visit):
    judged_run(store)
    app = visit("review")
    assert "Judge meaning, not wording" in app.text_area[0].value
    app.text_area[0].set_value("Be fair.")
    press(press(app, "top"), "create")
    (review,) = list_reviews(store)
    assert (review.variants, review.guidelines, len(review.positions)) == ((B, A), ("Be fair.",), 4)
    assert "Nobody has started" in page_text(app)


def test_a_rater_signs_in_grades_goes_back_skips_and_resumes(store, visit):
    judged_run(store, [5, 1], [5, 5])
    review = new_review(guideline="**Be** <b>fair</b>.")
    app = visit("rate", review=review.id)
    app.text_input(key="name").set_value("rater 1")
    press(app, "begin")
    assert app.query_params["rater"] in ("rater 1", ["rater 1"])
    assert "**Be** <b>fair</b>." in page_text(app)
    app.text_input[0].set_value("Too vague.")
    press(press(press(press(app, "grade-2"), "back"), "grade-3"), "skip")
    assert [(label.value, label.comment) for label in review_labels(store, review.id)] == [
        (3, "Too vague."),
        (None, ""),
    ]

    app = visit("rate", review=review.id, rater="Rater 1")
    assert "Item 3." in page_text(app)
    press(press(app, "grade-5"), "grade-5")
    assert "Skipped items" in page_text(app)
    assert "That is all" in page_text(press(press(app, "skipped"), "grade-1"))


def test_the_rater_role_gets_only_the_rate_page(store, visit, monkeypatch):
    judged_run(store)
    new_review()
    monkeypatch.setattr("tenbin.ui.access.role", lambda: "rater")
    text = page_text(visit())
    assert "You grade one item at a time" in text
    assert A not in text


def test_agreement_is_shown_and_a_disagreement_becomes_an_example(store, visit):
    judged_run(store)
    assert "has not been checked against people" in page_text(visit("agreement"))
    label_all(store, new_review(), "<i>rater</i>", by_table([5, 1, 5, 1], [5, 5, 5, 1]))
    assert "Accuracy on pass or fail 0.875" in page_text(visit("agreement"))
    assert "<i>rater</i> 8 87.5%" in page_text(visit("agreement", tab="raters", lang="ja"))
    assert "Checked against people on 8" in page_text(visit("compare"))
    app = visit("agreement", tab="cases")
    assert "openai:judge 5 It earns 5. <i>rater</i> 1" in page_text(app)
    assert "saved as answer_correctness@" in page_text(press(app, "example"))
    example = saved_judges(store)["answer_correctness"][0].definition.examples[-1]
    assert (example.answer, example.score) == ("Reply two to 3", 1)


def test_a_table_of_labels_is_imported_and_a_fault_names_the_file_as_uploaded(store, visit):
    judged_run(store)
    app = visit("review", tab="files")
    for label, expected in (("7", "labels.csv, row 3, column 'label'"), ("2", "Labels imported: 2, from x.")):
        content = f"id,variant,rater,label\nq0,{A},x,5\nq1,{A},x,{label}\n".encode()
        app.file_uploader(key="labels-file").set_value(("labels.csv", content, "text/csv")).run()
        assert f"\n{expected}" in page_text(press(app, "import"))


def test_a_bake_off_is_estimated_then_run_and_an_unlisted_model_is_refused(store, endpoint, visit):
    tenbin.run(write_experiment(2))
    label_all(store, tenbin.create_review("rules"), "rater 1", lambda texts: 5)
    endpoint.requests.clear()
    app = press(visit("bakeoff"), "estimate")
    assert app.metric[0].label == "Estimated cost"
    assert not endpoint.requests
    assert f"Use {MODEL} · current" in page_text(press(app, "start"))
    app.multiselect[0].set_value(["local:someone/unlisted"])
    assert "may not load the model" in press(app, "estimate").error[0].value
