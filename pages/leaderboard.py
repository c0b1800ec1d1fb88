from tenbin import ui
from tenbin.report.i18n import t
from tenbin.report.leaderboard.panels import headline_html
from tenbin.ui import boards, leaderboard

board = leaderboard.choose_board(ui.start_page())
boards.add_style()
ui.html(headline_html(board))

match ui.tabs({"ranking": t("Ranking"), "effects": t("Effect of each setting"), "cost": t("Quality against cost")}):
    case "ranking":
        leaderboard.ranking(board)
    case "effects":
        leaderboard.effects(board)
    case "cost":
        leaderboard.tradeoff(board)
