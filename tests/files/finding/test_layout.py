"""Finding the table among all else on a sheet, and which way round it is."""

import pytest

from tests.making import names, said, scores, sheet
from weighup import WeighupError
from weighup.files.finding.building import build
from weighup.files.finding.plan import Role

FLATS = ["Elm", "Oak", "Ash"], ["Rent", "Size"]


@pytest.mark.parametrize(
    "text",
    [
        "Flat|Rent|Size\nElm|900|40\nOak|1200|70\nAsh|1000|55",
        "|Elm|Oak|Ash\nRent|900|1200|1000\nSize|40|70|55",
        "My search\nDate:|2027-01-02\n\n|Flat|Rent|Size\n|Elm|900|40\n\n|Oak|1200|70\n"
        "|Ash|1000|55\n\n* bills not included",
        "#|Flat|Rent|Size\n1|Elm|900|40\n2|Oak|1200|70\n3|Ash|1000|55\n4|Option 4||\n5|||",
        "Rent|Size|Flat\n900|40|Elm\n1200|70|Oak\n1000|55|Ash",
        "Rent|Size|\n900|40|Elm\n1200|70|Oak\n1000|55|Ash",
        "My search\nRent|Size|\n900|40|Elm\n1200|70|Oak\n1000|55|Ash",
        "Elm|Oak|Ash|\n900|1200|1000|Rent\n40|70|55|Size",
        "Flat|Rent||Size|||Key\nElm|900||40|||1|bad\nOak|1200||70|||5|good\nAsh|1000||55",
        "Flat|Rent|Size\nElm|900|40\nOak|1200|70\nFlat|Rent|Size\nAsh|1000|55\nAverage|1033|55",
        "Flat|Rent|Size\nFlat 1||\nFlat 2||\n\nFlat|Rent|Size\nElm|900|40\nOak|1200|70\n"
        "Ash|1000|55",
        "Flat|Rent|Size\nElm|900|40\nOak|1200|70\nAsh|1000|55\n\n\nTown|Pubs|Parks\nBath|3|4\n"
        "York|5|1",
        "Category|Criterion|Elm|Oak|Ash\nMoney|Rent|900|1200|1000\n|Size|40|70|55",
        "Criteria|Elm|Oak|Ash\nMoney|||\nRent|900|1200|1000\nSpace|||\nSize|40|70|55\n\n"
        "Key:|good|fair|poor",
        "Flat|Rent|Size\n\nElm|900|40\n\nOak|1200|70\n\nAsh|1000|55\n\n",
        "Flat|Rent|Size\nElm|900|40\nOak|1200|70\nAsh|1000|55\nSource: the agent's list",
        "Exported on|2027-01-02\nBy|the agent\nFlat|Rent|Size\nElm|900|40\nOak|1200|70\n"
        "Ash|1000|55",
    ],
)
def test_the_table_is_found_past_whatever_surrounds_it(text):
    decision = sheet(text).decision
    assert names(decision) == FLATS
    assert scores(decision) == pytest.approx([1, 1, 2 / 3 + 1 / 2])


def test_nothing_is_left_out_in_silence():
    opened = sheet("My search\n\nFlat|Rent\nElm|900\nOak|1200\n\n* bills not included")
    assert "Left out: row 1 (“My search”), row 7 (“* bills not included”)." in said(opened)
    assert opened.decision.title == "My search"


@pytest.mark.parametrize("text", ["", "just a sentence", "a|b"])
def test_what_is_no_table_is_refused(text):
    with pytest.raises(WeighupError):
        sheet(text)


def test_any_guess_can_be_mended():
    plan = sheet("|foo|bar\nbaz|1|2\nqux|4|3").found.tables[0].plan
    assert names(build(plan.T).decision) == (["foo", "bar"], ["baz", "qux"])
    assert scores(build(plan.with_rows([1], Role.WEIGHT)).decision) == [10]


@pytest.mark.parametrize(
    ("text", "characteristics"),
    [
        (
            "Criterion|Unit|Elm|Oak|Ash\nRent|€|900|1200|1000\nSize|m²|70|60|55\n"
            "Commute|min|10|30|20",
            ["Rent (€)", "Size (m²)", "Commute (min)"],
        ),
        (
            "Fund Name|P1|P2|P3|P4|Topsis Score|Rank\nM1|0.84|0.71|6.7|42.1|0.56|2\n"
            "M2|0.91|0.83|7|31.7|0.39|3\nM3|0.99|0.92|7.8|46.7|0.86|1\n"
            "M4|0.78|0.61|6.4|32.4|0.21|4",
            ["P1", "P2", "P3", "P4"],
        ),
        (
            "Plan|Free|Plus|Pro\nSTORAGE|||\nSpace|5 GB|100 GB|2 TB\nVersions|No|Yes|Yes\n"
            "SUPPORT|||\nEmail|No|Yes|Yes\nPhone|No|No|Yes",
            ["Space", "Versions", "Email", "Phone"],
        ),
    ],
)
def test_which_lines_are_characteristics(text, characteristics):
    assert names(sheet(text).decision)[1] == characteristics


def test_a_corner_that_names_both_ways_names_the_rows_first():
    decision = sheet("Criteria / Options|Elm|Oak\nCalm|4|2\nLight|3|5").decision
    assert names(decision) == (["Elm", "Oak"], ["Calm", "Light"])


def test_an_indented_table_keeps_its_title():
    assert sheet("|My search\n\n|Flat|Rent\n|Elm|900\n|Oak|1200").decision.title == "My search"
