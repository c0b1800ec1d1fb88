"""A scripted question writer for the loopback endpoint."""

import hashlib
import json

from tenbin.text import language_of


def is_check(seen):
    return "<evidence>" in seen.text


def draft(seen, **changes):
    """A sound draft about the line in focus, worded like no other."""
    focus = seen.part("focus")
    word = hashlib.sha256(focus.encode()).hexdigest().translate(str.maketrans("0123456789", "ghijklmnop"))[:24]
    question = (
        f"{word}について教えてもらえますか？" if language_of(seen.part("passage")) == "ja" else f"What about {word}?"
    )
    return json.dumps({"evidence": focus, "question": question, "reference": focus} | changes)


def check(supported=True, stands_alone=True):
    return json.dumps({"reason": "Read the passage.", "supported": supported, "stands_alone": stands_alone})


def writer(seen):
    return check() if is_check(seen) else draft(seen)
