from tenbin import ui

store = ui.start_page()
run = ui.pick_run(ui.require_runs(store))
ui.run_progress(store, run)
