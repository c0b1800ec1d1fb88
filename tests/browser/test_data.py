from pathlib import Path

from playwright.sync_api import expect

from tenbin.ingest import read_questions
from tests.browser.server import settle

MARKUP = "**b** <i>i</i> ![x](/leak.png) :red[r]"


def test_a_dataset_is_uploaded_edited_in_two_tabs_and_downloaded(dashboard, new_page):
    Path("faq.csv").write_text(f"id,question,reference\n01,First?,007\n02,{MARKUP},1/2\n")
    page = new_page()
    page.goto(f"{dashboard}/data")
    page.get_by_role("button", name="Upload").first.click()
    page.locator("input[type=file]").set_input_files("faq.csv")
    page.get_by_role("button", name="Add to the library").click()
    question = page.get_by_role("textbox", name="Question", exact=True)
    expect(question).to_have_value("First?")
    for height, text in ((88, MARKUP), (53, "First?"), (88, MARKUP)):
        settle(page)
        page.get_by_test_id("stDataFrame").click(position={"x": 200, "y": height})
        expect(question).to_have_value(text)

    other = new_page()
    other.goto(page.url)
    other.get_by_role("textbox", name="Reference answer").fill(MARKUP)
    other.get_by_role("button", name="Save").click()
    expect(other.get_by_text("Saved.")).to_be_visible()
    page.get_by_role("textbox", name="Reference answer").fill("0.50")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert").filter(has_text="someone else")).to_contain_text("**b** <i>i</i>")
    settle(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()

    settle(page)
    page.get_by_role("button", name="Download", exact=False).first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Excel").click()
    download.value.save_as("edited.xlsx")
    rows = [(row.id, row.question, row.reference) for row in read_questions(Path("edited.xlsx"))]
    assert rows == [("01", "First?", ("007",)), ("02", MARKUP, ("0.50",))]
