"""Putting a vision model's reading of each figure in the place of its mark."""

import asyncio
import base64
import re
from collections.abc import Sequence

from tenbin.errors import ModelError, RunStopped
from tenbin.ingest.figures import FIGURE_MARK, figure_file
from tenbin.models.chat import Reply, Request, Unreadable
from tenbin.models.gateway import Gateway
from tenbin.records import Document, Progress

_AT_ONCE = 32  # each picture is held in memory while it is sent
_NOTHING = "NONE"
_FORMS = (
    "Write each chart as a Markdown table of its values, each diagram as a Mermaid block with every label and arrow, "
    "and each photograph as one sentence, each under its title. Keep the document's language. Add nothing that the "
    f"picture does not show, and no remarks. If there is nothing to write, reply {_NOTHING}."
)
_PROMPTS = {
    "figure": f"This picture comes from a document whose ordinary text and tables are known. Leave those out. {_FORMS}",
    "scan": f"This is a scanned page. Transcribe all of it as Markdown, with its headings and tables. {_FORMS}",
}
_WRAPPED = re.compile(r"```(?:markdown|md)\n(.*)\n```", re.DOTALL)


async def read_figures(
    documents: Sequence[Document], model: str, gateway: Gateway, progress: Progress
) -> list[Document]:
    """The cache holds a reading by the picture's bytes, so each is paid for once."""
    marks = {mark[0]: (mark, document) for document in documents for mark in FIGURE_MARK.finditer(document.text)}
    readings: dict[str, str] = {}
    slots = asyncio.Semaphore(_AT_ONCE)

    async def read(mark: re.Match[str], document: Document) -> None:
        try:
            async with slots:
                picture = base64.b64encode(figure_file(mark["name"]).read_bytes()).decode()
                content = [
                    {"type": "text", "text": _PROMPTS[mark["kind"]]},
                    {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{picture}"}},
                ]
                request = Request(model=model, messages=({"role": "user", "content": content},))
                readings[mark[0]] = await gateway.chat(request, _reading, "vision")
        except RunStopped:
            raise
        except (ModelError, OSError) as error:
            raise ModelError("A figure of {path} could not be read: {cause}", path=document.path, cause=error) from None
        progress("Reading figures", len(readings), len(marks))

    # Every picture is tried, so that one failure wastes none of the others.
    for outcome in await asyncio.gather(*(read(*entry) for entry in marks.values()), return_exceptions=True):
        if outcome is not None:
            raise outcome
    return [
        Document(path=document.path, text=FIGURE_MARK.sub(lambda mark: readings[mark[0]], document.text))
        for document in documents
    ]


def _reading(reply: Reply) -> str:
    if reply.cut_off:
        raise Unreadable("The reply was cut off by the token limit.")
    if not reply.text:
        raise Unreadable("The reply was empty.")
    wrapped = _WRAPPED.fullmatch(reply.text)
    return "" if reply.text.rstrip(".") == _NOTHING else wrapped[1] if wrapped else reply.text
