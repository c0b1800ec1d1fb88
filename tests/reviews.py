"""Reviews of stored runs, and raters who follow a rule."""

from tenbin.records import Answer, MetricInfo, Passage
from tenbin.store.labels import add_labels, load_items
from tenbin.workflows.review.drawing import create_review
from tenbin.workflows.review.rating import deal, hand_of, label_of
from tests.stored import stored_run

A, B = "terse-prompt", "cited-prompt"
JUDGED = MetricInfo(
    name="answer_correctness",
    needs=("answer", "expectation"),
    low=1,
    high=5,
    pass_mark=4,
    judge="openai:judge",
    definition={"shows": ["question", "reference", "answer"]},
)


def blind_answer(variant, position, repeat):
    """A's answers say "one" and B's "two"."""
    passages = (Passage(text=f"Passage {position}", source="rules.md"),)
    return Answer(text=f"Reply {'one' if variant == A else 'two'} to {position}", contexts=passages)


def judged_run(store, a=(5, 1, 5, 1), b=(5, 5, 5, 5), **keys):
    return stored_run(store, {A: a, B: b}, **{"metrics": (JUDGED,), "answer": blind_answer} | keys)


def new_review(**options):
    return create_review("demo", **{"variants": [A, B], "seed": 1} | options)


def label_all(store, review, rater, rule, count=None):
    """`rule(*shown)` gives the label from the texts as the rater sees them; for a preference, from the two sides."""
    cards = deal(review, hand_of(review, rater))[:count]
    items = load_items(store, [card.item for card in cards])
    seen = [card.sides(items[card.item]) or [items[card.item].texts] for card in cards]
    add_labels(store, [label_of(review, card, rater, rule(*shown)) for card, shown in zip(cards, seen, strict=True)])


def by_table(a, b):
    """The rule that gives each of `blind_answer`'s texts its entry in A's or B's list."""
    return lambda texts: (a if "one" in texts["answer"] else b)[int(texts["answer"].split()[-1])]
