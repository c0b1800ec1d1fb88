from playwright.sync_api import expect

from tenbin.records import Score
from tenbin.store.labels import review_labels
from tests.browser.server import settle
from tests.reviews import A, B, judged_run, new_review

SCORE = Score(value=4.271, reason="The judge's own reason.")


def test_two_raters_label_at_once_and_learn_nothing_that_would_unblind_them(store, dashboard, new_page):
    run = judged_run(store, [SCORE] * 2, [SCORE] * 2)
    review = new_review()
    grades = {"first rater": "2", "second rater": "5"}
    pages = {name: new_page() for name in grades}
    received = {name: [] for name in grades}
    for name, page in pages.items():
        page.on("websocket", lambda socket, name=name: socket.on("framereceived", received[name].append))
        page.goto(f"{dashboard}/rate?review={review.id}")
    for name, page in pages.items():
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Start rating").click()

    for done in range(4):
        for name, page in pages.items():
            expect(page.get_by_text(f"{name}: {done} of 4 labelled")).to_be_visible()
            if done == 2:
                page.reload()
            expect(page.get_by_text(f"Item {done + 1}.")).to_be_visible()
            settle(page)
            expect(page.get_by_text("Judge meaning, not wording")).to_be_in_viewport()
            received[name].append((page.content() + page.url).encode())
            if done == 0:  # a digit in a comment is no grade
                page.get_by_label("Comment").press_sequentially(f"1 note of {name}")
                page.get_by_label("Comment").blur()
        for name, page in pages.items():
            page.keyboard.press(grades[name])

    for name, page in pages.items():
        expect(page.get_by_text("That is all.")).to_be_visible()
        seen = b"".join(received[name]).decode(errors="ignore")
        assert "Reply one to" in seen
        secrets = [A, B, "4.271", SCORE.reason, "openai:judge", run.id, *(grades.keys() - {name})]
        assert [secret for secret in secrets if secret in seen] == []
        own = [label for label in review_labels(store, review.id) if label.rater == name]
        assert [label.value for label in own] == [int(grades[name])] * 4
        assert own[0].comment == f"1 note of {name}"
