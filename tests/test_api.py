import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tenbin
from tenbin.runs import plan_file
from tenbin.workflows.demo import DEMOS
from tests.experiments import write_experiment


def test_every_public_name_loads_and_is_documented():
    manual = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")
    for name in tenbin.__all__:
        assert callable(getattr(tenbin, name))
        assert re.search(rf"`{name}\b", manual), name


def test_the_package_and_its_help_import_nothing_heavy():
    code = "import sys, tenbin.cli; tenbin.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "pydantic", "duckdb", "streamlit", "openai"} & set(loaded)


def test_python_goes_from_a_file_to_an_export_and_a_report(endpoint):
    tenbin.run(write_experiment(3))
    assert len(tenbin.inspect("questions.jsonl")) == 3
    assert {"run", "compare"} <= set(dir(tenbin))
    tenbin.export("rules", "out.jsonl")
    rows = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert sorted(row["passed"]["answer_correctness"] for row in rows) == [False] + [True] * 5
    tenbin.write_report(tenbin.compare("rules", "A", "B"), "out.html", lang="ja")
    assert 'lang="ja"' in Path("out.html").read_text("utf-8")


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_starter_is_sound_as_written_and_with_its_suggestions(cli, lang):
    assert cli("init", "new", "--lang", lang).exit_code == 0
    file = Path("new/experiment.yaml")
    plan = plan_file(file)
    assert (len(plan.questions), plan.warnings) == (10, [])
    suggested = re.sub(
        r"(?m)^variants:\n(  .*\n)+|^# (?=  |judge:|defaults:|variants:|sweep:)", "", file.read_text("utf-8")
    )
    file.write_text(suggested, "utf-8")
    assert len(plan_file(file).variants) == 4
    assert cli("init", "new").exit_code == 2
    assert file.read_text("utf-8") == suggested


@pytest.mark.parametrize("demo", DEMOS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_demo_is_sound(demo):
    plan = plan_file(demo)
    assert len(plan.questions) == (30 if demo.name == "quick.yaml" else 80)
    assert not plan.warnings
