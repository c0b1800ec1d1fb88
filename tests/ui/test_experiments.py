import tenbin
from tenbin.runs import request_stop
from tenbin.store import list_runs
from tenbin.store.runs import run_lock
from tests.experiments import write_experiment
from tests.stored import PENDING, stored_run
from tests.ui.reading import page_text

CLEAR = {"old": [1] * 12, "new": [5] * 12}


def act(app, run, action):
    return app.menu_button(key=f"menu-{run.id}").click(action).run()


def test_each_run_shows_its_state_result_target_and_cost(visit, store):
    stored_run(store, CLEAR, name="<b>clear</b>", target={"answer_correctness": 4})
    stored_run(store, {"A": [5, 1], "B": [1, 1]}, name="close", target={"answer_correctness": 4})
    stored_run(store, {name: [*row, PENDING] for name, row in CLEAR.items()}, name="cut", state="running")
    text = page_text(visit("experiments"))
    assert "<b>clear</b> finished ✓ target met by new new is better" in text
    assert "old 0.0% / new 100.0%" in text and "cost $0.00" in text
    assert "close finished ✕ target missed Undecided" in text
    assert "cut interrupted Answer correctness (pass rate): old 0.0% / new 100.0% so far" in text
    text = page_text(visit("experiments", q="ＣＬＯＳＥ", locale="ja"))
    assert "目標未達" in text and "clear" not in text
    assert "No run matches" in page_text(visit("experiments", q="nothing"))


def test_deleting_is_confirmed_and_refused_while_the_run_goes_on(visit, store):
    run = stored_run(store, CLEAR)
    app = act(visit("experiments"), run, "delete")
    app.button(key="keep-run").click().run()
    with run_lock(store, run.id, 0):
        act(app, run, "delete").button(key="delete-run").click().run()
    assert "still running" in page_text(app) + app.error[0].value and list_runs(store)
    app.button(key="delete-run").click().run()
    assert not list_runs(store) and "There are no results yet" in page_text(app)


def test_renaming_onto_another_experiment_needs_a_tick(visit, store):
    stored_run(store, CLEAR, name="one")
    run = stored_run(store, CLEAR, name="two")
    app = act(visit("experiments"), run, "rename")
    app.text_input(key=f"new-name-{run.id}").input("one")
    app.button(key="rename").click().run()
    assert app.error and len(list_runs(store, "one")) == 1
    app.checkbox(key="merge-one").check()
    app.button(key="rename").click().run()
    assert len(list_runs(store, "one")) == 2


def test_the_history_names_each_change(visit, store):
    stored_run(store, {"A": [1, 1]})
    run = stored_run(store, {"A": [5, 1]}, defaults={"chunk_size": 100})
    app = act(visit("experiments"), run, "history")
    assert "#2 · 50.0% (1.3% to 98.7%)" in page_text(app) and "changed: Chunk size" in page_text(app)
    assert app.get("plotly_chart")


def test_resuming_shows_the_estimate_and_obeys_the_operators_budget(visit, store, endpoint, tmp_path):
    run = tenbin.run(write_experiment(2), budget=0)
    request_stop(store, run)
    (tmp_path / "tenbin.toml").write_text("[dashboard]\nmonthly_budget = 0")
    assert "Stopped before" not in page_text(visit("experiments", locale="ja"))
    assert "Stopped before the budget of $0" in page_text(visit("experiments"))
    app = visit("experiments").button(key=f"resume-{run.id}").click().run()
    assert "Estimated cost" in app.metric[0].label and "budget stops this" in app.warning[0].value
    app.button(key="start").click().run()
    assert "no budget left" in app.error[0].value and not endpoint.requests
