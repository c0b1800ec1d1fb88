from tenbin import ui
from tenbin.ui.review.parts import add_style
from tenbin.ui.review.rate import rate_page

store = ui.start_page()
add_style()
rate_page(store)
