"""Each habit of real sheets, in a small sheet that has little else."""

import pytest

import weighup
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
        "My search\nDate:|2027-01-02\n\n|Flat|Rent|Size\n|Elm|900|40\n\n|Oak|1200|70\n|Ash|"
        "1000|55\n\n* bills not included",
        "#|Flat|Rent|Size\n1|Elm|900|40\n2|Oak|1200|70\n3|Ash|1000|55\n4|Option 4||\n5|||",
        "Rent|Size|Flat\n900|40|Elm\n1200|70|Oak\n1000|55|Ash",
        "Flat|Rent||Size|||Key\nElm|900||40|||1|bad\nOak|1200||70|||5|good\nAsh|1000||55",
        "Flat|Rent|Size\nElm|900|40\nOak|1200|70\nFlat|Rent|Size\nAsh|1000|55\nAverage|1033|55",
        "Flat|Rent|Size\nFlat 1||\nFlat 2||\n\nFlat|Rent|Size\nElm|900|40\nOak|"
        "1200|70\nAsh|1000|55",
        "Flat|Rent|Size\nElm|900|40\nOak|1200|70\nAsh|1000|55\n\n\nTown|Pubs|"
        "Parks\nBath|3|4\nYork|5|1",
        "Category|Criterion|Elm|Oak|Ash\nMoney|Rent|900|1200|1000\n|Size|40|70|55",
        "Criteria|Elm|Oak|Ash\nMoney|||\nRent|900|1200|1000\nSpace|||\nSize|40|70|"
        "55\n\nKey:|good|fair|poor",
        "Flat|Rent|Size\n\nElm|900|40\n\nOak|1200|70\n\nAsh|1000|55\n\n",
        "Flat|Rent|Size\nElm|900|40\nOak|1200|70\nAsh|1000|55\nSource: the agent's list",
        "Exported on|2027-01-02\nBy|the agent\nFlat|Rent|Size\nElm|900|40\nOak|"
        "1200|70\nAsh|1000|55",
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
            "Year|Make|Model|Fuel|Price\n2020|Aro|K1|Gas|9000\n2021|Aro|K1|Gas|"
            "9900\n2021|Bex|Z|Diesel|8000",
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


@pytest.mark.parametrize(
    "text",
    [
        "Criteria|Weight||P|Q|R\nCost|3||4|2|5\nFun|1||1|5|2\nRisk|2||3|3|1\n\nTotals|||19|17|19",
        "Kritérium|Váha|P|Q|R\nCena|3|4|2|5\nZábava|1|1|5|2\nRiziko|2|3|3|1\nCelkem||19|17|19",
        "Nimi|Hinta|Hupi|Riski|Yhteensä|Sija\nPaino|3|1|2||\nP|4|1|3|19|1\nQ|2|5|3|"
        "17|3\nR|5|2|1|19|1",
        "Importance|3|1|2\nIdea|Cost|Fun|Risk\nP|4|1|3\nQ|2|5|3\nR|5|2|1",
        "Idea|Cost (x3)|Fun (x1)|Risk (x2)\nP|4|1|3\nQ|2|5|3\nR|5|2|1",
        "Criteria|Priority|P|Q|R\nCost|High|4|2|5\nFun|Low|1|5|2\nRisk|Medium|3|3|1",
        "||P||Q||R||Other|\nKrit.|Vekt|a|b|a|b|a|b|a|b\nCost|3|4|12|2|6|5|15||0\nFun|1|1|1|5|5|"
        "2|2||0\nRisk|2|3|6|3|6|1|2||0\nI alt|||19||17||19||0",
        "Criteria|Weight|P|Q|R|P weighted|Q weighted|R weighted\nCost|3|4|2|5|12|6|15\nFun|1|1|"
        "5|2|1|5|2\nRisk|2|3|3|1|6|6|2\nTotal|||||19|17|19",
        "|Cost||Fun||Risk||Total\nWeight|3||1||2||\nIdea|Why|Score|Why|Score|Why|Score|"
        "Score\nP|dear|4|dull|1|some|3|19\nQ|dearer|2|great|5|some|3|17\nR|cheap|"
        "5|so so|2|lots|1|19",
    ],
)
def test_weights_and_totals_by_label_or_by_arithmetic(text):
    opened = sheet(text)
    assert names(opened.decision)[0] == ["P", "Q", "R"]
    assert [each.weight for each in opened.decision.characteristics] == [3, 1, 2]
    assert scores(opened.decision) == [19, 17, 19]
    assert ("Our scores match" in said(opened)) == ("19" in text)


def test_weights_in_percent_and_scores_beyond_any_usual_scale():
    opened = sheet("|Weight in %|P|Q\nCost|25|20|12\nFun|75|4|16\nTotal||8|15")
    assert scores(opened.decision) == [8, 15]


def test_a_slip_in_the_sheets_formula_is_pointed_out():
    opened = sheet("|Weight|P|Q|R\nCost|3|4|2|5\nFun|1|1|5|2\nRisk|2|3|3|1\nTotal||19|11|19")
    assert "The sheet’s total for Q in D5 is 11, but its cells add up to 17." in said(opened)


def test_a_sum_of_costs_does_not_make_them_ratings():
    assert (
        weighup.rank(
            sheet("Flat|Rent|Bills cost|Total\nElm|900|80|980\nOak|1200|90|1290").decision
        ).leader
        == 0
    )


def test_a_weight_may_be_a_mass():
    for text in (
        "Laptop|Weight|Price|Memory\nP|1.2|900|8\nQ|2.1|700|16",
        "Spec|P|Q\nWeight|1.2 kg|2.1 kg\nPrice|900|700\nMemory|8|16",
    ):
        decision = sheet(text).decision
        assert names(decision) == (["P", "Q"], ["Weight", "Price", "Memory"])
        assert weighup.rank(decision).better(0) == "lower"


def test_a_negative_weight_or_a_row_of_directions_says_lower():
    for line in "Weight|-2|1", "Goal|min|max":
        assert (
            weighup.rank(sheet(f"Name|Heft|Fun\n{line}\nP|40|300\nQ|70|200").decision).better(0)
            == "lower"
        )


def test_reasons_and_remarks_become_notes():
    decision = sheet(
        "Flat|Quiet|Quiet reason|Light|Notes\nElm|4|on a park|2|viewed twice\nOak|2|main road|5|"
    ).decision
    assert names(decision)[1] == ["Quiet", "Light"]
    assert decision.candidates.columns[0].notes == {0: "on a park", 1: "main road"}
    assert decision.candidates.notes.tolist() == ["viewed twice", ""]


def test_signs_with_remarks_beside_them():
    decision = sheet(
        "|Ball||Plain|\nKriterium|Text|Wert|Text|Wert\nKosten|teuer|-|billig|+\nGewicht||"
        "-||-\nMontage||o||+"
    ).decision
    assert scores(decision) == [-2, 1]
    assert decision.candidates.columns[0].notes == {0: "teuer", 1: "billig"}


def test_an_id_is_set_aside_and_a_year_pointed_out():
    opened = sheet("Car|Stock ID|Year|Price\nP|5512|2019|9000\nQ|1203|2022|12000")
    assert [each.aside for each in opened.decision.characteristics] == [True, False, False]
    assert "Year is a year" in said(opened)


def test_a_two_column_pros_and_cons_list():
    decision = sheet(
        "Move to the coast?\n\nPros|Weight|Cons|Weight\nSea air|2|Far from work|"
        "3\nCheaper|1||\nFriends|||"
    ).decision
    assert decision.pros_and_cons
    assert decision.title == "Move to the coast?"
    assert scores(decision) == [4, 3]


def test_rows_with_an_outcome_are_the_history():
    decision = sheet("Flat|Rent|Size|Outcome\nP|900|40|6\nQ|1200|70|8\nR|1000|55|").decision
    assert (decision.history.names.tolist(), *names(decision)) == (
        ["P", "Q"],
        ["R"],
        ["Rent", "Size"],
    )


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (("1.250", "990"), [1250, 990]),
        (("1.125", "2"), [1.125, 2]),
        (("1,125", "2"), [1.125, 2]),
        (("1.250 €", "1.100 €"), [1250, 1100]),
    ],
)
def test_a_mark_that_could_be_either_is_settled_by_the_other_values(cells, values):
    decision = sheet("Flat|Rent\nP|{}\nQ|{}".format(*cells)).decision
    assert weighup.rank(decision).columns[0].values.low.tolist() == values


def test_what_cannot_be_settled_is_named():
    assert "could have decimals or thousands" in said(sheet("Flat|Rent\nP|1.250\nQ|1.100"))
    assert "nothing in the sheet settles that" in said(sheet("|foo|bar\nbaz|1|2\nqux|4|3"))


@pytest.mark.parametrize("text", ["", "just a sentence", "a|b"])
def test_what_is_no_table_is_refused(text):
    with pytest.raises(WeighupError):
        sheet(text)


def test_any_guess_can_be_mended():
    plan = sheet("|foo|bar\nbaz|1|2\nqux|4|3").found.tables[0].plan
    assert names(build(plan.T).decision) == (["foo", "bar"], ["baz", "qux"])
    assert scores(build(plan.with_rows([1], Role.WEIGHT)).decision) == [10]
