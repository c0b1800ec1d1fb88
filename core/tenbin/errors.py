"""The errors that Tenbin shows to people."""

import difflib
from collections.abc import Iterable

from tenbin.text import well_formed


class TenbinError(Exception):
    """A failure with a message for the user.

    The message is a literal template with its values kept apart, so that the dashboard can translate it:
    `InputError("{path} is empty.", path=path)`. A value may itself be a TenbinError.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values
        super().__init__(well_formed(template.format(**values) if values else template))


class InputError(TenbinError):
    """Something that the user gave cannot be used. The command exits with 2."""


class ModelError(TenbinError):
    """One answer or verdict could not be had. Its row is unscored, with this as the cause."""


class RunStopped(ModelError):
    """No further call may be made. Running again resumes."""


class SetupError(RunStopped, InputError):
    """A key, model name or other setting is wrong, so that every call would fail."""


def unknown_name(place: object, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that `place` does not know, pointing at the nearest one that it does."""
    choices = list(known)
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0)
    if not nearest:
        return InputError("{place}: unknown name '{name}'.", place=place, name=name)
    return InputError(
        "{place}: unknown name '{name}'. The nearest is '{nearest}'. Known names: {known}.",
        place=place,
        name=name,
        nearest=by_folded[nearest[0]],
        known=", ".join(choices),
    )
