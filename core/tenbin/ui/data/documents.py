"""Documents as Tenbin reads them, and as it cuts them into chunks."""

import streamlit as st

from tenbin.config import Retrieval
from tenbin.rag.chunk import chunk_document
from tenbin.records import Document, Passage
from tenbin.report.i18n import explain, t
from tenbin.ui.data.material import Corpus
from tenbin.ui.display import download, empty_state, plain
from tenbin.ui.url import paginate, pick

_PAGE_CHARS = 20_000
_PAGE_CHUNKS = 20


def document_view(corpus: Corpus | None) -> None:
    if not corpus:
        empty_state(t("No documents are chosen"), t("Choose documents above, or upload your own."))
        return
    if corpus.warnings:
        title = t("Parts that were not read ({count:,})", count=len(corpus.warnings))
        with st.expander(title, expanded=len(corpus.warnings) <= 3, icon=":material/warning:"):
            st.text("\n".join(map(explain, corpus.warnings)))
    documents = {document.path: document for document in corpus.documents}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = t("Document ({count:,} in all)", count=len(documents))
        document = documents[pick(label, "document", {path: path for path in documents})]
        view = pick(t("View"), "view", {"read": t("As read"), "chunks": t("As chunked")}, width=180)
        if view == "chunks":
            usual = Retrieval()
            size = st.number_input(t("Chunk size"), 20, 100_000, usual.chunk_size, 50, key="chunk-size", width=150)
            overlap = st.number_input(t("Overlap"), 0.0, 0.9, usual.overlap, 0.05, key="overlap", width=150)
        else:
            name = f"{document.path.rpartition('/')[2].removesuffix('.md')}.md"
            download("Markdown", lambda: document.text, name, icon=":material/download:")
    if view == "chunks":
        _chunks(_chunked(document.path, document.text, size, overlap))
    else:
        _text(document.text)


def _text(text: str) -> None:
    """As source, since that is what a model is shown; rendering would also fetch the document's pictures."""
    st.caption(t("{count:,} characters", count=len(text)))
    page = paginate(len(text), _PAGE_CHARS)
    st.code(text[page], language="markdown", wrap_lines=True)


def _chunks(chunks: list[Passage]) -> None:
    lengths = [len(chunk.text) for chunk in chunks] or [0]
    summary = t(
        "{count:,} chunks of {shortest:,} to {longest:,} characters.",
        count=len(chunks),
        shortest=min(lengths),
        longest=max(lengths),
    )
    st.caption(f"{summary} {t('To use these settings, give a variant `chunk_size` and `overlap`.')}")
    page = paginate(len(chunks), _PAGE_CHUNKS)
    for number, chunk in enumerate(chunks[page], page.start + 1):
        place = [" › ".join(chunk.heading), chunk.page and t("page {page}", page=chunk.page)]
        size = t("{count:,} characters", count=len(chunk.text))
        with st.container(gap="xsmall"):
            st.caption(plain(" · ".join(map(str, filter(None, [number, *place, size])))))
            st.code(chunk.text, language=None, wrap_lines=True)


@st.cache_resource(max_entries=8, show_spinner=False)
def _chunked(path: str, text: str, size: int, overlap: float) -> list[Passage]:
    return chunk_document(Document(path=path, text=text), size, overlap)
