"""Reasons for and against, in each of the ways that people list them."""

import pytest

import weighup
from tests.making import csv_text, names, said, scores, sheet
from weighup import WeighupError
from weighup.domain.jobs import finish
from weighup.files.finding.building import build
from weighup.files.finding.pipeline import Hints
from weighup.files.finding.plan import Role
from weighup.files.importing import open_text, opening


def test_a_two_column_pros_and_cons_list():
    decision = sheet(
        "Move to the coast?\n\nPros|Weight|Cons|Weight\nSea air|2|Far from work|3\nCheaper|1||\n"
        "Friends|||"
    ).decision
    assert decision.pros_and_cons
    assert decision.title == "Move to the coast?"
    assert scores(decision) == [4, 3]


def test_reasons_under_the_title_cons_count_against():
    text = "Factor|Stay|Go\nPros||\nNear family|x|\nGood pay|x|x\nCons||\nDark winters||x"
    assert scores(sheet(text).decision) == [3, 1]


def test_its_weights_may_come_first():
    decision = sheet("Weight|Cons|Weight|Pros\n3|Far|2|Sea air\n||1.5|Cheaper").decision
    assert scores(decision) == [2 + 1.5, 3]


def test_a_weight_that_is_no_number_is_named():
    opened = sheet("Pros|Weight|Cons|Weight\nSea air|lots|Far|3\nCheaper|2||")
    assert "The weight “lots” in B2 is no number, so 1 is used." in said(opened)


def test_a_code_fence_is_no_reason():
    decision = open_text("```csv\nPros,Cons\nSea\u00a0air,Far\nCheaper,\n```\n").decision
    assert names(decision)[1] == ["Sea air", "Cheaper", "Far"]


def ticked(decision):
    """For each candidate, the characteristics that it has a tick for."""
    candidates, characteristics = names(decision)
    columns = dict(zip(characteristics, decision.candidates.columns, strict=True))
    return {
        candidate: {name.lower() for name, cells in columns.items() if cells.text(row) == "✓"}
        for row, candidate in enumerate(candidates)
    }


@pytest.mark.parametrize(
    "template",
    ["{}, {}", "{}; {};", "{}\n{}", "• {} • {}", "- {}\n- {}", "1. {}\n2. {}.", "{}, and {}"],
)
def test_each_reason_in_a_candidates_list_becomes_a_tick(template):
    rows = [
        ["Flat", "Rent", "Pros", "Cons"],
        ["Elm", "900", template.format("quiet", "garden"), "small"],
        ["Oak", "1200", "Garden", template.format("noisy", "Small")],
        ["Ash", "1200", "", "none"],
    ]
    opened = open_text(csv_text(rows, "\t"))
    assert names(opened.decision)[1] == ["Rent", "quiet", "garden", "small", "noisy"]
    # A point for the lowest rent, for each pro, and for each con that it is free of.
    assert scores(opened.decision) == [1 + 2 + 1, 0 + 1 + 0, 0 + 0 + 2]
    assert "The pros and cons in column C and column D became 4 characteristics" in said(opened)


@pytest.mark.parametrize(
    "text",
    [
        "Flat|Pros|Cons\nElm|cheap, quiet|small\nOak|quiet|far; dark",
        "|Advantages|Disadvantages\nElm|cheap, quiet|small\nOak|quiet|far; dark",
        "Pros|Cons|Flat\ncheap, quiet|small|Elm\nquiet|far; dark|Oak",
        "Cons|Pros|Hotel\nsmall|cheap, quiet|Elm\nfar; dark|quiet|Oak",
        "|Elm|Oak\nPros|cheap, quiet|quiet\nCons|small|far; dark",
        "|Elm|Oak\nPros|cheap|quiet\n|quiet|\nCons|small|far\n||dark",
    ],
)
def test_lists_of_reasons_alone_in_any_layout(text):
    decision = sheet(text).decision
    assert ticked(decision) == {"Elm": {"cheap", "quiet", "small"}, "Oak": {"quiet", "far", "dark"}}
    assert scores(decision) == [2 + 2, 1 + 1]


@pytest.mark.parametrize(
    "text",
    [
        "Hotel|Price|Score|Pros|Cons\nElm|90|8.7|quiet|small\nOak|120|9.1|quiet|noisy",
        "Hotel|Score|Pros|Cons\nElm|8.7|quiet|small\nOak|9.1|quiet|noisy",
    ],
)
def test_they_are_counted_beside_a_review_score(text):
    assert names(sheet(text).decision)[1][-4:] == ["Score", "quiet", "small", "noisy"]


def test_numbered_flats_are_candidates_and_a_side_may_be_empty():
    decision = sheet("Flat|Pros|Cons\n101|cheap, quiet|\n205|big|").decision
    assert ticked(decision) == {"101": {"cheap", "quiet"}, "205": {"big"}}


def test_commas_that_part_nothing_and_a_reason_on_both_sides():
    text = (
        "Flat|Pros|Cons\n"
        "Elm|under £1,200, shops (two, good)|small, dark hall; central\n"
        "Oak|central|"
    )
    assert ticked(sheet(text).decision) == {
        "Elm": {"under £1,200", "shops (two, good)", "small, dark hall", "central (con)"},
        "Oak": {"central (pro)"},
    }


@pytest.mark.parametrize(
    "text",
    [
        "Flat|Pros|Cons\nElm|Cheap, but only just|small\nOak|big|far",
        "Flat|Pros|Cons\nElm|We liked it. The light is good.|small\nOak|big|far",
        "Flat|Pros|Cons\nElm|cheap|small\n|quiet|dark\nOak|big|far",
        "Flat|Pros|Cons\nElm|cheap|small\n|quiet|dark\nOak|big|far\n|bright|",
    ],
)
def test_prose_or_several_rows_for_a_candidate_are_refused_with_the_remedy(text):
    with pytest.raises(WeighupError, match="part its reasons with semicolons"):
        sheet(text)


@pytest.mark.parametrize(
    "text",
    [
        "Flat|Cost|Looks|Pros|Cons\nWeight|3|1||\nElm|4|2|cheap|small\nOak|2|5|big|far",
        "Flat|Cost|Looks|Total|Pros|Cons\nElm|4|2|6|cheap|small\nOak|2|5|7|big|far",
        "Flat|Cost|Looks|Pros|Cons\nElm|4|2|cheap|small\nOak|2|5|Big, if you duck|far",
    ],
)
def test_beside_the_sheets_own_scoring_or_as_prose_they_stay_notes(text):
    decision = sheet(text).decision
    assert names(decision)[1] == ["Cost", "Looks"]
    assert decision.candidates.notes[0] == "Pros: cheap\nCons: small"


def test_in_a_history_they_stay_notes(tmp_path):
    (path := tmp_path / "past.csv").write_text(
        "Flat,Rent,Joy,Pros,Cons\nElm,900,6,cheap,small\nOak,1200,8,big,far\n"
    )
    assert names(finish(opening(path, hints=Hints(["Rent"]))).decision)[1] == ["Rent", "Joy"]
    assert names(weighup.read(path, outcome="Joy"))[1] == ["Rent"]


@pytest.mark.parametrize(
    ("text", "characteristics"),
    [
        ("Flat|Pros|Cons\nElm|3|1\nOak|2|2", ["Pros", "Cons"]),
        ("Idea|Upside|Downside\nElm|High|Low\nOak|Low|Medium", ["Upside", "Downside"]),
        ("Job|Pay|Benefits\nElm|300|gym, pension\nOak|400|car", ["Pay", "Benefits"]),
    ],
)
def test_columns_that_are_only_named_like_lists_stay_whole(text, characteristics):
    assert names(sheet(text).decision)[1] == characteristics


def test_either_list_can_be_left_out():
    plan = sheet("Flat|Pros|Cons\nElm|cheap, quiet|small\nOak|quiet|far").found.tables[0].plan
    assert names(build(plan.with_columns([2], Role.IGNORED)).decision)[1] == ["cheap", "quiet"]
