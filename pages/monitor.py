from tenbin import ui
from tenbin.report.i18n import t
from tenbin.ui import monitor

view = monitor.choose_view(ui.start_page())
monitor.recent_alerts(view)

titles = {
    "days": t("Day by day"),
    "changes": t("Before and after"),
    "failed": t("Failing records"),
    "unscored": t("Unscored records"),
    "alerts": t("Alerts"),
}
match ui.tabs(titles):
    case "days":
        monitor.trends(view)
    case "changes":
        monitor.before_and_after(view)
    case "failed":
        monitor.records(view, "failed")
    case "unscored":
        monitor.records(view, "unscored")
    case "alerts":
        monitor.alerts(view)

monitor.footer(view)
