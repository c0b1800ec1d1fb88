import json
import time
from collections import Counter
from pathlib import Path

import pytest

import tenbin
from tenbin.ingest import read_documents, read_questions
from tenbin.rag.sources import Sources
from tenbin.records import Document, Question
from tenbin.workflows import library
from tenbin.workflows.dataset_checks import check_dataset
from tenbin.workflows.demo import project_file
from tenbin.workflows.generate import Order, estimate_generation, generate_questions, most_drafts
from tenbin.workflows.generate.jobs import Job
from tenbin.workflows.generate.screening import Asked, Draft, fault
from tenbin.workflows.generate.topics import Spread
from tests.drafting import check, draft, is_check, writer
from tests.endpoint import completion, failure

MODEL = "openai:gpt-4o-mini"
HANDBOOK = project_file("data") / "en" / "handbook"
RULES = Document(
    path="travel.md",
    text="""# Travel

## Claims

- An employee must file the claim, with every receipt, within ten days of the trip.

## Hotels

| City | Limit |
| --- | --- |
| Osaka | 13,000 yen |

Figure 1: Trips

| Year | Trips |
| --- | --- |
| 2024 | 310 |

```mermaid
BOARD[Board of Directors] --> AUDIT[Audit Office]
```
""",
)


def topic_about(words, document=RULES):
    return next(topic for topic in Spread([document], (), 0).take(99) if words in topic.focus_text)


def sections(path, count, lines):
    rules = (
        f"# Part {part}\n\n" + " ".join(f"Rule {line} of part {part} in {path} is firm." for line in range(lines))
        for part in range(count)
    )
    return Document(path=path, text="\n\n".join(rules))


def test_topics_are_spread_over_documents_and_sections_whatever_their_size():
    documents = [sections("long.md", 4, 50), sections("short.md", 4, 2), sections("tiny.md", 1, 1)]
    topics = Spread(documents, (), 0).take(17)
    assert Counter(topic.document.path for topic in topics) == {"long.md": 8, "short.md": 8, "tiny.md": 1}
    assert set(Counter(topic.focus_text.partition(" of ")[2] for topic in topics).values()) == {1, 2}
    assert all(topic.focus_text in topic.passage.text for topic in topics)
    assert topics == Spread(documents, (), 0).take(17) != Spread(documents, (), 1).take(17)


def test_what_an_existing_question_quotes_is_not_asked_about_again():
    existing = [Question(id="1", question="?", source=("travel",), evidence="Osaka | 13,000 yen")]
    assert [topic.focus_text for topic in Spread([RULES], existing, 0).take(9) if "Osaka" in topic.focus_text] == []


@pytest.mark.parametrize(
    ("quoted", "whole", "category"),
    [
        (
            "within  TEN days",
            "An employee must file the claim, with every receipt, within ten days of the trip.",
            "text",
        ),
        ("13,000 yen", "| Osaka | 13,000 yen |", "table"),
        ("2024 | 310", "| 2024 | 310 |", "figure"),
        ("AUDIT[Audit Office]", "BOARD[Board of Directors] --> AUDIT[Audit Office]", "figure"),
    ],
)
def test_evidence_becomes_the_documents_own_line_and_gives_the_category(quoted, whole, category):
    assert topic_about("claim").quote(quoted) == (whole, category)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, None),
        ({"reference": "10 days"}, None),
        ({"question": "Is there a deadline in the document retention policy for travel claims?"}, None),
        ({"question": ""}, "no_question"),
        ({"evidence": "within twenty days"}, "evidence"),
        ({"evidence": ""}, "evidence"),
        ({"reference": "14 days"}, "unsupported"),
        ({"question": "出張の精算はいつまでですか？"}, "language"),
        ({"question": "According to this passage, when is a claim due?"}, "not_alone"),
        ({"question": "According to the text what is the deadline?"}, "not_alone"),
        ({"question": "What deadline is mentioned above?"}, "not_alone"),
        ({"question": "Is a claim due in ten days or later?"}, "copied"),
        ({"question": "An employee must file the claim, with every receipt, within?"}, "copied"),
    ],
)
def test_faults_that_need_no_model(changes, cause):
    sound = Draft("within ten days", "How long do I have to claim my travel costs?", "Ten days")
    assert fault(topic_about("claim"), sound._replace(**changes)) == cause


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("出張から戻ったら、いつまでに精算すればいいですか？", None),
        ("注文中の備品の精算はいつまでですか？", None),
        ("発表によると精算はいつまでですか？", None),
        ("この文章によると、精算はいつまでですか？", "not_alone"),
        ("本規程で精算はいつまでですか？", "not_alone"),
        ("When is it due?", "language"),
    ],
)
def test_faults_in_japanese(question, cause):
    topic = topic_about(
        "精算", Document(path="旅費.md", text="# 旅費\n\n旅費は帰着後十日以内に精算しなければならない。")
    )
    assert fault(topic, Draft("帰着後十日以内", question, "１０日以内")) == cause


def test_near_duplicates():
    known = Question(
        id="1", question="What is the hotel limit for grade 3?", reference=("9,000 yen",), evidence="3 | 9,000 yen"
    )
    repeats = Asked([known]).repeats
    assert repeats(Draft("elsewhere", "What's the hotel limit for Grade 3", "another"))
    assert repeats(Draft("elsewhere", "For grade 3, what is the limit on a hotel?", "9000 yen."))
    assert repeats(Draft("| 3 | 9,000 yen |", "How much may I spend a night?", "9,000 yen"))
    assert not repeats(Draft("| 4 | 11,000 yen |", "What is the hotel limit for grade 4?", "11,000 yen"))
    assert not repeats(Draft("| Dinner | 9,000 yen |", "How much may dinner cost?", "9,000 yen"))


def test_dropped_drafts_are_counted_and_replaced(store, endpoint):
    spoiled = iter([{"evidence": "Not there."}, {"reference": "987654"}, {"question": "Old one?"}])
    verdicts = iter([check(supported=False), check(stands_alone="false")])
    endpoint.script = lambda seen: next(verdicts, check()) if is_check(seen) else draft(seen, **next(spoiled, {}))
    order = Order([sections("a.md", 9, 3)], MODEL, 6, existing=[Question(id="g001", question="Old one?")])
    result = generate_questions(store, order)
    assert result.dropped == {"evidence": 1, "unsupported": 2, "duplicate": 1, "not_alone": 1}
    assert [question.id for question in result.questions] == [f"g00{number}" for number in range(2, 8)]
    assert not result.shortfall

    paid = len(endpoint.requests)
    assert estimate_generation(store, order).total.calls == 0
    assert generate_questions(store, order) == result and len(endpoint.requests) == paid


@pytest.mark.parametrize(
    ("script", "lines", "drafted", "reason"),
    [
        (lambda seen: draft(seen, evidence="Not there."), 30, most_drafts(5), "limit of 25"),
        (lambda seen: "Gladly!", 30, 9, "failed 9 times"),
        (writer, 2, 2, "nothing more"),
    ],
)
def test_drafting_ends_and_says_why(store, endpoint, script, lines, drafted, reason):
    endpoint.script = script
    result = generate_questions(store, Order([sections("a.md", 1, lines)], MODEL, 5))
    assert result.drafted == drafted and reason in str(result.shortfall)


@pytest.mark.parametrize(("language", "suffix"), [("en", "csv"), ("ja", "xlsx")])
def test_the_file_is_a_sound_dataset_that_runs(cli, endpoint, language, suffix):
    endpoint.script = writer
    folder, file = project_file("data") / language / "handbook", f"q.{suffix}"
    estimate = cli("generate", folder, "--model", MODEL, "--estimate")
    assert estimate.stdout.splitlines()[1].split()[:2] == [MODEL, "40"] and not endpoint.requests
    result = cli("generate", folder, "--model", MODEL, "-o", file)
    assert result.exit_code == 0 and "20 of 20 questions" in result.stderr
    assert ("テスト質問" in endpoint.requests[0].body["messages"][0]["content"]) == (language == "ja")

    questions = read_questions(Path(file))
    assert all(question.columns == {"origin": "model-written", "written_by": MODEL} for question in questions)
    assert set(Counter(question.source for question in questions).values()) == {2}
    assert check_dataset(questions, Sources(read_documents(folder))) == []
    variants = {"A": {"model": MODEL, "retriever": "bm25"}}
    judge = {"model": MODEL, "metrics": ["answer_correctness"]}
    experiment = {"name": "x", "dataset": file, "documents": str(folder), "variants": variants, "judge": judge}
    Path("x.yaml").write_text(json.dumps(experiment))
    endpoint.script = lambda seen: None
    assert tenbin.run("x.yaml").complete


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["docs"], "Missing option '--model'"),
        (["docs", "--model", "gpt-4o"], "is not a model"),
        (["docs", "--model", MODEL, "-o", "mine.csv"], "mine.csv exists"),
        (["docs", "--model", MODEL, "-o", "mine.csv", "--force", "--existing", "mine.csv"], "would lose"),
        (["docs", "--model", MODEL, "-o", "q.doc"], "which format"),
        (["docs", "--model", MODEL, "-o", "no/q.csv"], "does not exist"),
        (["docs", "--model", MODEL, "-o", "docs/q.csv"], "read as a document"),
        (["docs", "--model", "openai:unpriced", "--budget", "1"], "price"),
        (["absent", "--model", MODEL], "does not exist"),
    ],
)
def test_bad_input_is_refused_before_anything_is_paid(cli, endpoint, arguments, message):
    Path("docs").mkdir()
    Path("docs/travel.md").write_text(RULES.text)
    Path("mine.csv").write_text("mine")
    result = cli("generate", *arguments)
    assert result.exit_code == 2 and message in result.stderr
    assert not endpoint.requests and Path("mine.csv").read_text() == "mine"


def test_a_wrong_key_is_bad_input(cli, endpoint):
    endpoint.script = lambda seen: failure(401, "Incorrect API key.")
    assert cli("generate", HANDBOOK, "--model", MODEL).exit_code == 2


def test_a_budget_keeps_whole_questions_and_a_second_call_goes_on(cli, endpoint):
    endpoint.script = lambda seen: completion(writer(seen), usage=(2000, 500))
    stopped = cli("generate", HANDBOOK, "--model", MODEL, "-o", "q.jsonl", "--budget", "0.012")
    first = read_questions(Path("q.jsonl"))
    assert stopped.exit_code == 1 and "budget" in stopped.stderr and 0 < len(first) < 20
    rest = tenbin.generate(HANDBOOK, model=MODEL, output="q.jsonl", overwrite=True)
    assert read_questions(Path("q.jsonl")) == rest.questions and len(rest.questions) == 20
    assert len(endpoint.requests) == 40


def test_a_small_local_model_writes_questions_that_its_passages_support(store):
    text = "# Leave\n\nAn employee receives 20 days of paid leave a year. Staff must give 30 days of notice to resign."
    result = generate_questions(store, Order([Document(path="leave.md", text=text)], "local:google/flan-t5-small", 2))
    assert result.questions
    for question in result.questions:
        assert question.question.endswith("?") and question.reference[0] in question.evidence in text


@pytest.mark.parametrize("model", ["local:someone/any-model", "azure:not-set-up"])
def test_a_browser_gets_only_the_models_that_the_operator_allows(store, model):
    with pytest.raises(tenbin.InputError, match="operator"):
        Job(store, Order([RULES], model), "mine").start(None)


def test_a_stopped_job_adds_what_it_has_to_its_dataset(store, endpoint):
    entry = library.save_questions(store, "mine", [Question(id="g001", question="Mine?")])
    job = Job(store, Order([sections("a.md", 9, 9)], MODEL, 50), entry.name, entry.reference)

    def script(seen):
        if len(endpoint.requests) > 8:
            job.stop()
            endpoint.latency = 0.5
        return writer(seen)

    endpoint.script = script
    job.start(None)
    deadline = time.monotonic() + 60
    while job.running and time.monotonic() < deadline:
        time.sleep(0.05)
    assert "Stopped on request" in str(job.generation.shortfall)
    ids = [question.id for question in library.read_dataset(library.find_entry(store, "datasets", entry.reference))]
    assert ids[:3] == ["g001", "g001-2", "g002"] and len(ids) == 1 + len(job.generation.questions) < 51
