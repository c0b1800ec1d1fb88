from tenbin import ui
from tenbin.report.i18n import t
from tenbin.ui.review import agreement
from tenbin.ui.review.parts import add_style

store = ui.start_page()
add_style()
run, found = agreement.choose_agreement(store, ui.require_runs(store))

disagreements = t("Disagreements ({n:,})", n=len(found.disagreements))
match ui.tabs({"summary": t("Overview"), "raters": t("Raters"), "cases": disagreements}):
    case "summary":
        agreement.summary(found)
    case "raters":
        agreement.raters(found)
    case "cases":
        agreement.disagreements(store, run, found)
