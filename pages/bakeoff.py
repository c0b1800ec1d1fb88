import streamlit as st

from tenbin import ui
from tenbin.report.i18n import t
from tenbin.ui.review.bakeoff import bake_off_page
from tenbin.ui.review.parts import add_style, judged_metrics, pick_judged_metric

store = ui.start_page()
add_style()
runs = ui.require_runs(store)
st.caption(t("Try several judges on answers that people have labelled, and find the cheapest that is good enough."))
for_run, for_metric, _ = st.columns([3.3, 2.2, 3])
with for_run:
    run = ui.pick_run(runs)
metrics = judged_metrics(run)
with for_metric:
    info = pick_judged_metric(metrics)
bake_off_page(store, run, info)
