"""A model whose accuracy depends on its prompt, and a proposer whose ideas a test chooses."""

import json
import re

import tenbin
from tenbin.records import Question
from tenbin.workflows.tuning.split import is_untouched
from tests.experiments import rows, write_experiment

ORIGINAL = "Answer.\n{{context}}\n{{question}}"
GOOD = f"Quote the rule. {ORIGINAL}"
USELESS = f"Be polite. {ORIGINAL}"
HARMFUL = f"Guess. {ORIGINAL}"


def numbers(count, *, untouched):
    return [
        n
        for n, row in enumerate(rows(count))
        if is_untouched(Question(id="", **row | {"reference": (), "contexts": None})) == untouched
    ]


def overfit(seen):
    """Takes care over just the rules that the proposer was shown."""
    return f"Take care over rules {' '.join(re.findall(r'What is rule (.+?)[?]', seen.text))}! {ORIGINAL}"


def is_proposing(seen):
    return seen.text.startswith("<system_prompt>")


def model(*ideas):
    """The endpoint's script. It gets every third rule right, all when told to quote, and none when told to guess.

    Proposal i is `ideas[i]`: a prompt, or a function of the request that gives one.
    """

    def reply(seen):
        if is_proposing(seen):
            idea = ideas[seen.body["seed"] % 100 % len(ideas)]
            return json.dumps({"idea": "Try this.", "system": "", "prompt": idea(seen) if callable(idea) else idea})
        if seen.is_judge:
            return None
        number = re.search(r"What is rule (\d+)", seen.text)[1]
        cared_for = "".join(re.findall(r"Take care over rules (.*?)!", seen.text)).split()
        right = "Quote" in seen.text or number in cared_for or (int(number) % 3 == 0 and "Guess" not in seen.text)
        return f"It is value-{number}." if right else f"Unsure about {number}."

    return reply


def first_run(endpoint, *ideas, count=40, **keys):
    endpoint.script = model(*ideas)
    run = tenbin.run(write_experiment(count, **{"variants": {"A": {"prompt": ORIGINAL}}} | keys))
    endpoint.requests.clear()
    return run
