import re
import threading
import zipfile

from playwright.sync_api import expect

from tenbin.store import list_runs
from tests.browser.server import settle
from tests.experiments import MODEL

COUNT = 12
QUESTIONS = "お尋ね,模範解答\n" + "".join(f"規則 {n} の日数は？,{n}日間\n" for n in range(1, COUNT + 1))
RULES = "".join(f"# 規則 {n}\n\n規則 {n} の日数は {n}日間です。\n\n" for n in range(1, COUNT + 1))


def select(page, label, option):
    box = page.get_by_role("combobox", name=label).first
    box.evaluate("box => box.scrollIntoView({block: 'center'})")  # scrolling later would close the list
    settle(page)
    box.click()
    page.get_by_role("option", name=option).first.click()
    settle(page)


def upload(page, which, name, content):
    page.locator(f".st-key-upload-{which} button").click()
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )
    expect(page.get_by_role("button", name="Add to the library")).to_be_visible()


def keep(page):
    page.get_by_role("button", name="Add to the library").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)


def test_from_upload_through_run_and_compare_to_the_report(store, endpoint, dashboard, new_page, cli, tmp_path):
    answering = threading.Event()

    def reply(seen):
        answering.wait(120)
        if seen.is_judge:
            return None
        number = re.findall(r"規則 (\d+) の日数は？", seen.text)[-1]
        return f"{number}日間" if seen.text.startswith("Quote") else "わかりません"

    endpoint.script = reply
    page = new_page()
    page.goto(f"{dashboard}/new_experiment")
    upload(page, "questions", "社内FAQ.csv", QUESTIONS.encode("cp932"))
    expect(page.get_by_role("button", name="Add to the library")).to_be_disabled()
    page.get_by_role("dialog").get_by_role("combobox").first.click()
    page.get_by_role("option", name="お尋ね").click()
    keep(page)
    upload(page, "documents", "規則.md", RULES.encode())
    keep(page)
    select(page, "Model", MODEL)
    select(page, "Search method", "BM25")
    select(page, "Judge", MODEL)
    select(page, "Metrics", "Answer correctness")
    page.keyboard.press("Escape")
    page.locator(".st-key-variant-1-prompt textarea").fill("Quote the rule.\n{{context}}\n{{question}}")
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as bundle:
        page.get_by_role("button", name="With its inputs").click()

    page.reload()  # the form is still there
    page.get_by_role("button", name="Estimate and run").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"Estimated cost\s*\$0\.00"))
    assert not endpoint.requests
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    page.close()

    page = new_page()
    page.goto(f"{dashboard}/experiments")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Stopping.")).to_be_visible()
    page.wait_for_timeout(1000)  # for the run to see the request before its calls come back
    answering.set()
    page.get_by_role("button", name="Resume the run").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.locator(".tb-headline")).to_contain_text("B is better")
    expect(page.get_by_role("button", name="Stop")).to_have_count(0)  # the page reruns once when the run ends
    settle(page)
    page.get_by_test_id("stMain").get_by_role("link", name="Compare").click()
    expect(page.locator(".tb-verdict")).to_contain_text("B is better than A")
    with page.expect_download() as report:
        page.get_by_role("button", name="Report").click()
    report.value.save_as(tmp_path / "report.html")
    page = new_page(offline=True)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".tb-verdict")).to_contain_text("B is better than A")
    expect(page.locator(".tb-question").first).to_have_text("規則 1 の日数は？")

    zipfile.ZipFile(bundle.value.path()).extractall("bundle")
    assert cli("run", "bundle/experiment.yaml").exit_code == 0
    again, first = list_runs(store)
    assert again.answered == first.answered == 2 * COUNT and again.calls == 0
