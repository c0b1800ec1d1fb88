from tenbin import ui
from tenbin.report.i18n import t
from tenbin.ui import boards, diagnosis

store = ui.start_page()
found, sides = diagnosis.choose_sides(store)
boards.add_style()
diagnosis.findings(found, sides)

match ui.tabs({"map": t("Heat map"), "questions": t("Questions"), "suspects": t("Possible dataset faults")}):
    case "map":
        diagnosis.maps(found, sides)
    case "questions":
        diagnosis.question_list(store, found, sides)
    case "suspects":
        diagnosis.suspects(store, found, sides)
