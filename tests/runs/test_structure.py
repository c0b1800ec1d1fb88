from pathlib import Path

import docx
import pytest
from PIL import Image

import tenbin
from tenbin.store import load_cells
from tests.endpoint import failure
from tests.experiments import MODEL, write_experiment

CHART = "| Year | Sales |\n| --- | --- |\n| 2026 | 42 units |"


def is_picture(seen):
    return isinstance(seen.body["messages"][-1]["content"], list)


@pytest.fixture
def report():
    Path("docs").mkdir()
    Image.new("RGB", (400, 300), "navy").save("chart.png")
    document = docx.Document()
    document.add_heading("Sales", 1)
    document.add_paragraph("The chart shows sales by year.")
    document.add_picture("chart.png")
    document.save("docs/report.docx")


def experiment(**sweep):
    return write_experiment(
        questions=[{"question": "What were sales in 2026?", "reference": "42 units"}],
        documents="docs",
        defaults={"model": "none", "retriever": "bm25", "vision_model": MODEL},
        judge={"model": MODEL},
        variants=None,
        sweep=sweep,
    )


def test_only_vision_finds_what_a_chart_shows_and_it_is_read_once(endpoint, store, report):
    endpoint.script = lambda seen: f"```markdown\n{CHART}\n```" if is_picture(seen) else None
    file = experiment(structure=["plain", "markdown", "vision"], chunk_size=[800, 1000])
    assert tenbin.estimate(file).total.calls == 4
    cells = load_cells(store, tenbin.run(file))
    assert [cell.scores["retrieval_correctness"].value for cell in cells] == [1, 1, 1, 1, 5, 5]
    assert [cell.answer.contexts[0].heading for cell in cells[::2]] == [(), ("Sales",), ("Sales",)]
    tenbin.run(experiment(structure=["vision"], chunk_size=[300]))
    assert sum(map(is_picture, endpoint.requests)) == 1


def test_a_scan_is_read_by_vision_with_its_page(endpoint, store):
    Path("docs").mkdir()
    Image.new("RGB", (600, 800), "gray").save("docs/scan.pdf")
    endpoint.script = lambda seen: "Sales in 2026 were 42 units." if "scanned page" in seen.text else None
    (cell,) = load_cells(store, tenbin.run(experiment(structure=["vision"])))
    assert [(passage.text, passage.page) for passage in cell.answer.contexts] == [("Sales in 2026 were 42 units.", 1)]


def test_a_figure_that_cannot_be_read_is_named(endpoint, store, report):
    endpoint.script = lambda seen: failure(400, "Images are too large.") if is_picture(seen) else None
    plain, vision = load_cells(store, tenbin.run(experiment(structure=["markdown", "vision"])))
    assert plain.answer.error is None
    assert "A figure of report.docx could not be read" in vision.answer.error
