"""Reasons for and against, in each of the ways that people list them."""

from tests.making import scores, sheet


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
