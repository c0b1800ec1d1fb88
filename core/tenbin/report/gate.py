"""A gate's result as text, Markdown and JUnit XML."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

from tenbin.report.caveats import caveat_lines
from tenbin.report.names import side_names
from tenbin.report.verdict import supporting_lines
from tenbin.workflows.gate import Gate, TargetCheck

_MARKDOWN_PUNCTUATION = re.compile(r"[!#$&*<>@\[\\\]`|~]|:(?! )|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class _Check:
    name: str
    passed: bool
    detail: str


def gate_summary(gate: Gate) -> str:
    checks = [f"{'pass' if check.passed else 'FAIL'}  {check.name}: {check.detail}" for check in _checks(gate)]
    return "\n\n".join([_headline(gate), "\n".join(checks), "\n".join(_background(gate))])


def gate_markdown(gate: Gate) -> str:
    rows = [
        f"| {'✅' if check.passed else '❌'} | {_escaped(check.name)} | {_escaped(check.detail)} |"
        for check in _checks(gate)
    ]
    notes = [f"- {_escaped(line)}" for line in _background(gate)]
    table = ["| | Check | Result |", "|---|---|---|", *rows]
    return "\n".join([f"## {_escaped(_headline(gate))}", "", *table, "", *notes, ""])


def gate_junit(gate: Gate) -> str:
    checks, experiment = _checks(gate), gate.comparison.b.side.run.experiment
    counts = {"tests": str(len(checks)), "failures": str(sum(not check.passed for check in checks)), "errors": "0"}
    suites = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(suites, "testsuite", counts, name=f"tenbin gate: {experiment}")
    for check in checks:
        case = ElementTree.SubElement(suite, "testcase", classname=experiment, name=check.name)
        if not check.passed:
            ElementTree.SubElement(case, "failure", type=gate.outcome, message=check.detail).text = _headline(gate)
    ElementTree.SubElement(suite, "system-out").text = gate_summary(gate)
    return _NOT_IN_XML.sub("\ufffd", ElementTree.tostring(suites, "unicode", xml_declaration=False))


def _headline(gate: Gate) -> str:
    baseline, candidate = side_names(gate.comparison)
    return {
        "passed": f"Gate passed: {candidate} is shown safe against {baseline}.",
        "worse": f"Gate failed: {candidate} is worse than {baseline}.",
        "target missed": f"Gate failed: {candidate} misses the target.",
        "not shown safe": f"Gate failed: {candidate} is not shown safe against {baseline}.",
    }[gate.outcome]


def _checks(gate: Gate) -> list[_Check]:
    comparison, drop = gate.comparison, gate.largest_drop
    allows = f"allows a drop of up to {drop:.1f} points" if drop > 0 else "rules out any drop"
    detail = f"On {comparison.n:,} questions, the 95% interval {allows}."
    if needed := gate.questions_needed:
        detail += f" Showing it safe takes about {needed:,} questions (80% power)."
    open_rows = "No row without a score could change the result."
    # Where a lower score is better, a drop of the score itself would be good news.
    measure = comparison.metric if comparison.info.higher_is_better else f"the pass rate of {comparison.metric}"
    checks = [
        _Check(f"{measure} drops by at most {gate.margin:g} points", gate.drop_ruled_out, detail),
        *map(_target_check, gate.targets),
        _Check(
            "unscored rows",
            gate.settled,
            open_rows if gate.settled else "They could change the result. Run the experiment again to score them.",
        ),
    ]
    if not comparison.planned:
        checks.append(_Check("planned comparison", False, "A race selects its winner. Run the two without `race`."))
    return checks


def _target_check(check: TargetCheck) -> _Check:
    detail = "The candidate has no score." if check.mean is None else f"The candidate's mean is {check.mean:.3f}."
    return _Check(f"{check.metric} meets the target of {check.target:g}", check.met, detail)


def _background(gate: Gate) -> list[str]:
    return [*caveat_lines(gate.comparison), *supporting_lines(gate.comparison, questions_needed=False)]


def _escaped(text: str) -> str:
    """Markup as character references, which stay text."""
    return _MARKDOWN_PUNCTUATION.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))
