"""The names of candidates and characteristics."""

import pytest

from tests.making import names, sheet


@pytest.mark.parametrize(
    ("text", "candidates"),
    [
        ("Flat|Rent|Size\n101|900|40\n205|1200|70", ["101", "205"]),
        ("Criterion|101|205\nRent|900|1200\nSize|40|70", ["101", "205"]),
        ("Rent|Size\n900|40\n1200|70", ["Candidate 1", "Candidate 2"]),
        (
            "Rent|Parking|Size\n900|Garage|40\n1200|Street|70\n1100|Street|60",
            ["Candidate 1", "Candidate 2", "Candidate 3"],
        ),
        ("Name|Rent\nX|900\nY|1200\nZ|", ["X", "Y", "Z"]),
        ("Address|Rent\n12 High St|900\n7 Mill Lane|1200", ["12 High St", "7 Mill Lane"]),
        ("Elm|900|40\nOak|1200|70\nElm|950|45", ["Elm", "Oak", "Elm (2)"]),
        (
            "Year|Make|Model|Fuel|Price\n2020|Aro|K1|Gas|9000\n2021|Aro|K1|Gas|9900\n"
            "2021|Bex|Z|Diesel|8000",
            ["2020 Aro K1", "2021 Aro K1", "2021 Bex Z"],
        ),
    ],
)
def test_names(text, candidates):
    assert names(sheet(text).decision)[0] == candidates


def test_headings_over_several_rows():
    grouped = sheet("|Money||Space|\nFlat|Rent|Bills|Size|Rooms\nElm|900|80|40|1\nOak|1200|90|70|3")
    assert names(grouped.decision)[1] == ["Rent", "Bills", "Size", "Rooms"]
    with_units = sheet("Flat|Rent|Commute\n|£|min\nElm|900|45\nOak|1200|20")
    assert names(with_units.decision)[1] == ["Rent (£)", "Commute (min)"]
    twice = sheet("Flat|Rent|Commute (min)\n|£|min\nElm|900|45\nOak|1200|20")
    assert names(twice.decision) == names(with_units.decision)


def test_a_total_under_grouped_criteria_does_not_hide_their_names():
    text = "Criteria||Elm|Oak\nMoney|Rent|4|2\n|Bills|4|5\nUse|Light|5|2\nTotal||13|9"
    assert names(sheet(text).decision) == (["Elm", "Oak"], ["Rent", "Bills", "Light"])


@pytest.mark.parametrize("heading", ["{} score", "{} (rating)", "Score: {}", "{}’s score (1-5)"])
@pytest.mark.parametrize("corner", ["Criteria", ""])
def test_a_candidate_is_not_named_after_its_score(heading, corner):
    text = f"{corner}|{heading.format('Dell')}|{heading.format('HP')}\nCost|4|2\nComfort|1|5"
    assert names(sheet(text).decision) == (["Dell", "HP"], ["Cost", "Comfort"])


def test_a_score_that_is_part_of_a_name_stays():
    walking = sheet("Flat|Walk score|Transit score\nElm|80|60\nOak|50|70")
    assert names(walking.decision)[1] == ["Walk score", "Transit score"]
    films = sheet("Film|Plot|Cast\nThe Perfect Score|2|3\nHeat|5|4")
    assert names(films.decision)[0] == ["The Perfect Score", "Heat"]


def test_names_that_come_last_under_a_blank_corner():
    assert names(sheet("Rent|\n900|Elm\n1200|Oak").decision) == (["Elm", "Oak"], ["Rent"])
    after_a_choice = sheet("Rent|Parking|\n900|Garage|Elm\n1200|Street|Oak\n1000|Street|Ash")
    assert names(after_a_choice.decision) == (["Elm", "Oak", "Ash"], ["Rent", "Parking"])
