from pathlib import Path

import pytest

START = "name: rules\ndataset: ~draft.csv\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a.yaml: Write keys with values"),
        (START + "judge: openai:gpt-4o-mini\nvariants: {A: }", "judge: Write keys with values"),
        (START + "variants: [A, B]", "variants: Write keys with values"),
        (START + "variants: {A: {seed: !!int one}}", "variants.A.seed"),
        (START + "variants: {A: }", "~draft.csv does not exist"),
    ],
)
def test_a_miswritten_experiment_is_bad_input(cli, text, message):
    Path("a.yaml").write_text(text)
    result = cli("run", "a.yaml")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
