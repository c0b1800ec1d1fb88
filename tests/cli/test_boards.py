import json

from tests.diagnosed import diagnosed_run
from tests.stored import UNSCORED, stored_run


def test_leaderboard_prints_the_ranking_and_the_effects(cli, store):
    scores = {"seed=1": [1] * 12, "seed=2": [5] * 12, "seed=3": [UNSCORED] * 12}
    stored_run(store, scores, variants={}, sweep={"seed": [1, 2, 3]})
    text = " ".join(cli("leaderboard", "demo").stdout.split())
    assert "1 seed=2 100.0% (73.5% to 100.0%) 5.00 $0.0010 the best 12 questions" in text
    assert "- seed=3 - - - no score" in text
    assert "Seed: 1 → 2 +100.0 pt" in text
    figures = json.loads(cli("leaderboard", "demo", "--json").stdout)
    assert (figures["contenders"], figures["caveats"]) == (["seed=2"], ["incomplete"])
    assert (figures["variants"][1]["beaten_by"], figures["effects"][0]["better"]) == ("seed=2", True)
    assert cli("leaderboard", "demo", "--metric", "nope").exit_code == 2


def test_diagnose_prints_maps_counts_and_suspects(cli, store):
    diagnosed_run(store)
    text = " ".join(cli("diagnose", "demo").stdout.split())
    assert "answer 2 0 0 0 0 2" in text
    assert "Found, but answered wrongly 2 (33%) 1 (14%)" in text
    assert "q5: Question 5? No variant found the evidence." in text
    figures = json.loads(cli("diagnose", "demo", "new", "--json").stdout)
    assert [it["quadrants"] for it in figures["variants"]] == [
        {"sound": 4, "misread": 1, "unsupported": 0, "not_found": 2}
    ]
    assert [it["id"] for it in figures["suspects"]] == ["q3", "q9", "q5"]
    assert cli("diagnose", "demo", "neww").exit_code == 2
