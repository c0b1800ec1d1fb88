"""The Rate page. It reads a review's items and the rater's own labels, and never a run."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from tenbin.report.i18n import t
from tenbin.report.names import metric_title
from tenbin.report.review.agreement import level_titles, scale_titles, task_title
from tenbin.store import Store
from tenbin.store.labels import Label, Review, list_reviews, load_items
from tenbin.ui.access import allows, vouched_name
from tenbin.ui.display import empty_state, html, plain
from tenbin.ui.pickers import local_time
from tenbin.ui.review.parts import item_html
from tenbin.ui.session import friendly_errors
from tenbin.ui.url import pick, set_url
from tenbin.workflows.review.rating import (
    LONGEST_COMMENT,
    LONGEST_NAME,
    Card,
    deal,
    hand_of,
    own_labels,
    rate,
    rater_name,
)

_KEYS = {"yes-no": {1: "1", 0: "0"}, "preference": {-1: "1", 1: "2", 0: "3"}}
_HEIGHT = 420
_GUIDELINE = Markup('<b>{}</b><div class="tb-text tb-guideline">{}</div>')


def rate_page(store: Store) -> None:
    reviews = {review.id: review for review in list_reviews(store)}
    if not reviews:
        empty_state(t("Nothing to rate yet"), t("The owner sets up a review on the Review page, and sends its link."))
        return
    wanted, rater = st.query_params.get("review", ""), vouched_name() or st.query_params.get("rater", "").strip()
    if wanted and wanted not in reviews:
        st.warning(t("The link's review is no longer here. Choose another, or ask for a new link."))
    if wanted in reviews and rater:
        _work(store, reviews[wanted], rater_name(rater))
    else:
        _sign_in(reviews)


def _sign_in(reviews: dict[str, Review]) -> None:
    with st.container(border=True, width=620):
        st.text(t("You grade one item at a time, without seeing which system wrote it or what anyone else said."))
        chosen = pick(t("Review"), "review", {key: _title(review) for key, review in reviews.items()})
        with st.form("sign-in", border=False):
            hint = t("Use the same name later to resume where you stopped.")
            known = vouched_name()
            name = st.text_input(t("Your name"), known or "", LONGEST_NAME, "name", disabled=bool(known))
            if not known:
                st.caption(hint)
            if st.form_submit_button(t("Start rating"), type="primary", key="begin"):
                with friendly_errors():
                    set_url(review=chosen, rater=None if known else rater_name(name))
                    st.rerun()


def _title(review: Review) -> str:
    metrics = ", ".join(dict.fromkeys(metric_title(task.metric) for task in review.tasks))
    return f"{metrics} · {scale_titles()[review.tasks[-1].scale]} · {local_time(review.time)} · {review.id}"


def _work(store: Store, review: Review, rater: str) -> None:
    cards, own = deal(review, hand_of(review, rater)), own_labels(store, review, rater)
    done = [card.item in own and own[card.item].value is not None for card in cards]
    place = f"at-{review.id}-{rater}"
    # An item's id, so that the place holds when more questions are drawn. None follows the first untouched item.
    held = st.session_state.get(place)
    index = next((i for i, card in enumerate(cards) if (card.id == held if held else card.item not in own)), len(cards))

    def go(target: int | None) -> None:
        st.session_state[place] = cards[target].id if target is not None and target < len(cards) else None

    progress = t("{rater}: {done:,} of {total:,} labelled", rater=rater, done=sum(done), total=len(cards))
    st.progress(sum(done) / len(cards), plain(progress))
    if index == len(cards):
        _finish(done, go)
        return
    card = cards[index]
    item = load_items(store, [card.item])[card.item]
    shown, guide = st.columns([5, 4])
    with shown, st.container(border=True, height=_HEIGHT, key=f"shown-{card.id}"):
        html(item_html(item.texts, card.sides(item)))
    with guide, st.container(border=True, height=_HEIGHT):
        html(_GUIDELINE.format(task_title(card.task), card.guideline))

    def submit(value: int | None) -> None:
        if not allows("rater"):  # a callback runs before the page checks who is there
            return
        comment = st.session_state.get(f"comment-{card.id}", "")
        with friendly_errors():
            rate(store, review, card, rater, value, comment)
            mending = card.item in own and own[card.item].value is None
            go(next((i for i in range(index + 1, len(cards)) if not (mending and done[i])), None))

    _controls(card, own.get(card.item), submit, (lambda: go(index - 1)) if index else None)
    st.caption(t("Item {number:,}. Number keys grade and advance. Each label is saved at once.", number=index + 1))


def _controls(
    card: Card, earlier: Label | None, submit: Callable[[int | None], None], back: Callable[[], None] | None
) -> None:
    """Every key holds the item's id, so a late key press can never land on the next item."""
    given = None if earlier is None or earlier.value is None else card.turned(earlier.value)
    with st.form(f"form-{card.id}", border=False, enter_to_submit=False):
        with st.container(horizontal=True, vertical_alignment="center"):
            for value, title in level_titles(card.task.scale).items():
                st.form_submit_button(
                    "★" * value if card.task.scale == "1-5" else title,
                    key=f"grade-{value}-{card.id}",
                    type="primary" if value == given else "secondary",
                    shortcut=_KEYS.get(card.task.scale, {}).get(value, str(value)),
                    on_click=submit,
                    args=(value,),
                    width="stretch",
                )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text_input(
                t("Comment"),
                earlier.comment if earlier else "",
                max_chars=LONGEST_COMMENT,
                placeholder=t("Why? Optional: write it before you grade."),
                label_visibility="collapsed",
                key=f"comment-{card.id}",
            )
            st.form_submit_button(t("Back"), key=f"back-{card.id}", shortcut="Left", on_click=back, disabled=not back)
            st.form_submit_button(t("Skip"), key=f"skip-{card.id}", shortcut="Right", on_click=submit, args=(None,))


def _finish(done: list[bool], go: Callable[[int | None], None]) -> None:
    if all(done):
        st.success(t("That is all. Thank you: your labels are saved."), icon=":material/task_alt:")
    else:
        st.info(
            t("You have reached the end. Skipped items, which make the result less sure: {n:,}.", n=done.count(False))
        )
    with st.container(horizontal=True):
        st.button(t("Back"), key="back", shortcut="Left", on_click=go, args=(len(done) - 1,))
        if not all(done):
            st.button(
                t("Go to the skipped ones"), key="skipped", type="primary", on_click=go, args=(done.index(False),)
            )
