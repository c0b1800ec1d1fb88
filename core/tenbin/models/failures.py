"""What a server's error means: try again, give up the row, or stop the run."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from tenbin.errors import ModelError, RunStopped, SetupError

_BAD_KEY = re.compile(r"api[ _]key[ _](not valid|invalid|expired)|(invalid|incorrect|pass a valid)[ _]api[ _]key", re.I)
_NO_QUOTA = re.compile(
    r"insufficient_quota|billing_(hard_limit|not_active)"  # OpenAI
    r"|credit balance is too low|reached your specified|spend_limit_reached"  # Anthropic
    r"|PerDayPerProject",  # Gemini
    re.I,
)
_NO_MODEL = re.compile(
    r"model_not_found|DeploymentNotFound|(unknown|invalid)[ _]model|model \S+ (is |was )?(not found|does not exist)"
    r"|does not work with the specified model",
    re.I,
)
_FILTERED = re.compile(r"content_filter|content_policy|ResponsibleAIPolicy|(input|prompt) was flagged", re.I)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|prompt is too long|too many tokens|input token count", re.I)
_NEVER_FITS = "Request too large"  # a 429 for one request that exceeds a whole minute's tokens


class Transient(ModelError):
    """A failure that may pass."""

    retry_after: float | None = None
    throttled = False
    maybe_billed = False


class Refused(ModelError):
    """The server will not take this request as it is. `body` may name a parameter to change."""

    body = ""


def filtered() -> ModelError:
    return ModelError("The provider's content filter blocked this row.")


def passing_failure(name: str, status: int, headers: Mapping[str, str], detail: str) -> Transient | None:
    if status < 500 and status not in (408, 409, 425, 429):
        return None
    failure = Transient("{model} answered HTTP {status}: {detail}", model=name, status=status, detail=detail)
    failure.retry_after, failure.throttled = _retry_after(headers), status == 429
    return failure


def classify(
    name: str, key_setting: str, status: int, headers: Mapping[str, str], body: str, detail: str
) -> ModelError:
    """The error for an HTTP status. `body` is the whole reply and `detail` its message, both free of keys."""
    if status == 402 or _NO_QUOTA.search(body):
        return RunStopped("The quota for {model} is used up. Add credit, then run again to resume.", model=name)
    # The server's words are left out here, as they often quote part of the key.
    if status == 401 or _BAD_KEY.search(body):
        return SetupError("The key for {model} was refused. Check {setting}.", model=name, setting=key_setting)
    if _NEVER_FITS not in body and (passing := passing_failure(name, status, headers, detail)):
        return passing
    if status in (404, 405) or status < 400 or _NO_MODEL.search(body):
        return SetupError(
            "The server does not know the model {model}. Check its name and the address. (HTTP {status}: {detail})",
            model=name,
            status=status,
            detail=detail,
        )
    if _FILTERED.search(body):
        return filtered()
    if _NEVER_FITS in body or _TOO_LONG.search(body):
        return ModelError("The prompt is too long for {model}: {detail}", model=name, detail=detail)
    if status == 403 and "logprobs" not in body:
        return SetupError(
            "Access to {model} was denied. Check {setting}. ({detail})", model=name, setting=key_setting, detail=detail
        )
    refusal = Refused("{model} answered HTTP {status}: {detail}", model=name, status=status, detail=detail)
    refusal.body = body
    return refusal


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds, from Azure's milliseconds or either form of the standard header."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return None
