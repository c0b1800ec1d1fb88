from tenbin import ui
from tenbin.report.i18n import t
from tenbin.store.labels import list_reviews
from tenbin.ui.review.manage import files_panel, review_panel
from tenbin.ui.review.setup import setup_form

store = ui.start_page()
run = ui.pick_run(ui.require_runs(store), resets=("review", "tab"), width=480)
reviews = list_reviews(store, run.id)

tabs = {"reviews": t("Under way")} if reviews else {}
match ui.tabs(tabs | {"new": t("New review"), "files": t("Labels from a file")}):
    case "reviews":
        review_panel(store, run, reviews)
    case "new":
        setup_form(store, run)
    case "files":
        files_panel(store, run)
