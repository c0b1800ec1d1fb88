"""Trying a judge on one example, typed in or taken from a run."""

import re

import streamlit as st

from tenbin.config import Judge, Settings, load_settings
from tenbin.config.judges import Definition
from tenbin.digest import digest
from tenbin.metrics import Case
from tenbin.models.address import is_remote
from tenbin.rag.prompt import format_history, format_passages
from tenbin.records import Answer, Cell, Passage, Question, Turn
from tenbin.report.cards import Column
from tenbin.report.i18n import language, t
from tenbin.store import Run, Store, list_runs, load_cells
from tenbin.store.browse import questions_at
from tenbin.ui.display import question_card
from tenbin.ui.pickers import pick_run, pick_variant
from tenbin.ui.review.parts import text_titles
from tenbin.ui.session import friendly_errors
from tenbin.workflows.allowances import allowance
from tenbin.workflows.judges import Trial, sample_case, try_judge
from tenbin.workflows.permissions import check_judge, offered_models

_SPEAKER = re.compile(r"^(user|assistant|system)\s*[:：]\s*", re.MULTILINE)


def try_on_example(store: Store, definition: Definition | None) -> None:
    runs, settings = list_runs(store), load_settings()
    heading = st.container(horizontal=True, vertical_alignment="center")
    heading.subheader(t("Try it"), anchor=False)
    from_run = bool(runs) and heading.toggle(t("Use an answer from a run"), key="from-run")
    own = definition.model if definition else []
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = st.text_input(t("Model"), " + ".join(own), disabled=True) if own else _pick_model(settings, runs)
        pressed = st.button(
            t("Judge it"), "try-judge", icon=":material/play_arrow:", disabled=not (definition and model)
        )
    result = st.container()
    # While the definition has a fault the example stays on screen, so that what was typed is not lost.
    shown = st.session_state["trial-of"] = definition or st.session_state.get("trial-of")
    if shown is None:
        return
    case = _stored_case(store, runs, shown) if from_run else _typed_case(shown)
    if definition is None or case is None or model is None:
        return
    asked = digest(definition.version, model, case)
    with result, friendly_errors():
        if pressed:
            judge = Judge(model=own[0] if own else model, metrics=[definition])
            check_judge(store, settings, judge)
            with st.spinner(t("Judging…")), allowance(store, settings, "trial", own or [model]) as (job, limits):
                st.session_state["judge-trial"] = (
                    asked,
                    try_judge(store, settings, definition, judge, case, job, limits),
                )
        # A verdict is shown only beside the judge and the example that it belongs to.
        if (last := st.session_state.get("judge-trial")) and last[0] == asked:
            _show(case, last[1])


def _pick_model(settings: Settings, runs: list[Run]) -> str | None:
    offered = offered_models(settings, runs, "chat")
    # The small local models that write the demo's answers make no judges, so none is chosen unasked.
    index = next((index for index, model in enumerate(offered) if is_remote(model)), None)
    hint = t("None yet: set OPENAI_API_KEY or an endpoint")
    return st.selectbox(t("Model"), offered, index, key="trial-model", placeholder=hint, accept_new_options=True)


def _typed_case(definition: Definition) -> Case:
    sample = sample_case(language.get())
    titles = {"history": t("Earlier turns (optional)"), **text_titles(), "baseline": t("The baseline's answer")}
    starts = {
        "history": format_history(sample.question.history),
        "question": sample.question.question,
        "contexts": format_passages(sample.contexts or ()),
        "answer": sample.answer,
        "baseline": sample.baseline and sample.baseline.answer,
    }
    wanted = {"history", "question", *definition.shows, *(["baseline"] if definition.type == "pairwise" else [])}
    typed = dict.fromkeys(titles, "") | {
        name: st.text_area(title, starts.get(name) or "", "content", key=f"example-{name}-{language.get()}").strip()
        for name, title in titles.items()
        if name in wanted
    }
    reference = [typed["reference"]] if typed["reference"] else []
    question = Question(id="", question=typed["question"], reference=reference, history=_turns(typed["history"]))
    case = Case(question=question, contexts=[Passage(text=typed["contexts"])] if typed["contexts"] else None)
    baseline = case.model_copy(update={"answer": typed["baseline"]}) if "baseline" in wanted else None
    return case.model_copy(update={"answer": typed["answer"], "baseline": baseline})


def _turns(text: str) -> list[Turn]:
    """Lines that start with `user:` or `assistant:`. Anything before the first of those is the user's."""
    parts = ["user", *_SPEAKER.split(text)]
    pairs = zip(parts[::2], map(str.strip, parts[1::2]), strict=True)
    return [Turn(role=role, content=content) for role, content in pairs if content]


def _stored_case(store: Store, runs: list[Run], definition: Definition) -> Case | None:
    run = pick_run(runs)
    names = list(run.spec.variants)
    with st.container(horizontal=True):
        variants = [pick_variant(run, default=names[-1])]
        if definition.type == "pairwise":
            variants.append(pick_variant(run, t("Baseline"), "baseline"))
        position = st.number_input(t("Question number"), 1, run.spec.size, key=f"position-{run.id}") - 1
    question = questions_at(store, run, [position])[position]
    answers = {cell.variant: cell.answer for cell in load_cells(store, run, variants, [position]) if not cell.repeat}
    if any(name not in answers or answers[name].error for name in variants):
        st.info(t("This question has no answer in that run. Pick another."))
        return None
    case, *rival = (Case(question=question, answer=answers[v].text, contexts=answers[v].contexts) for v in variants)
    st.text(f"{question.question}\n\n{case.answer or ''}")
    return case.model_copy(update={"baseline": rival[0] if rival else None})


def _show(case: Case, trial: Trial) -> None:
    answer = Answer(text=case.answer or None, contexts=case.contexts)
    cell = Cell(variant="", position=0, repeat=0, answer=answer, scores={trial.info.name: trial.score})
    question_card(case.question, [Column(trial.info.name, [cell])], [trial.info])
    if isinstance(steps := trial.info.definition.get("steps"), list):
        with st.expander(t("The steps that it followed")):
            st.text("\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)))
