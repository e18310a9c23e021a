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


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            "Criteria|How important is it? (1-5)|Elm|Oak|Ash\nCost|5|4|2|3\nQuality|3|4|5|3\n"
            "Looks|2|5|2|2",
            id="weights as a question",
        ),
        pytest.param(
            "||Raw scores|||Weighted scores||\nCriteria|Weight|Elm|Oak|Ash|Elm|Oak|Ash\n"
            "Cost|5|4|2|3|20|10|15\nQuality|3|4|5|3|12|15|9\nLooks|2|5|2|2|10|4|4\n"
            "Total|||||42|29|28",
            id="raw and weighted blocks",
        ),
        pytest.param(
            "Criteria|Weight|Elm||Oak||Ash|\nCost|5|4|20|2|10|3|15\nQuality|3|4|12|5|15|3|9\n"
            "Looks|2|5|10|2|4|2|4\nTotal|||42||29||28",
            id="names over pairs of columns",
        ),
        pytest.param(
            "Criteria|Weight|Options||\n||Elm|Oak|Ash\nCost|5|4|2|3\nQuality|3|4|5|3\n"
            "Looks|2|5|2|2\nYour score||42|29|28\nRecommended?||Yes|No|No",
            id="banner and recommendation",
        ),
        pytest.param(
            "Laptop decision||||\n\n|5|3|2|\n|Cost|Quality|Looks|Total\nElm|4|4|5|42\n"
            "Oak|2|5|2|29\nAsh|3|3|2|28",
            id="bare weights on top",
        ),
        pytest.param(
            "Criteria|Must have?|Weight|Elm|Oak|Ash\nCost|Yes|5|4|2|3\nQuality|No|3|4|5|3\n"
            "Looks|No|2|5|2|2",
            id="must-have column",
        ),
        pytest.param(
            "Criteria|Scale|Weight|Elm|Oak|Ash\nCost|1-5|5|4|2|3\nQuality|1-5|3|4|5|3\n"
            "Looks|1-5|2|5|2|2",
            id="scale column",
        ),
        pytest.param(
            "Criteria|Definition|Weight|Elm|Oak|Ash\nCost|What we pay|5|4|2|3\n"
            "Quality|How it is built|3|4|5|3\nLooks|How it appears|2|5|2|2",
            id="definitions",
        ),
        pytest.param(
            "Criteria|Weight|Elm|Oak|Ash\nCost|5|4x5=20|2x5=10|3x5=15\n"
            "Quality|3|4x3=12|5x3=15|3x3=9\nLooks|2|5x2=10|2x2=4|2x2=4\nTotal||42|29|28",
            id="working in the cells",
        ),
        pytest.param(
            "Criteria|Weight|Elm|Oak|Ash\nCost|5|20|10|15\nQuality|3|12|15|9\nLooks|2|10|4|4\n"
            "Total|10|42|29|28",
            id="cells already weighted",
        ),
    ],
)
def test_one_weighted_matrix_in_many_layouts(text):
    decision = sheet(text).decision
    assert names(decision) == (["Elm", "Oak", "Ash"], ["Cost", "Quality", "Looks"])
    assert scores(decision) == pytest.approx([42, 29, 28])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Criteria|Current (Datum)|Lever|Screw\nCost|0|+|-\nEase of use|0|+|0\n"
            "Durability|0|-|+\nPortability|0|+|-\nSum of +|0|3|1\nSum of 0|4|0|1\n"
            "Sum of -|0|1|2\nNet score|0|2|-1\nRank|2|1|3\nContinue?|No|Yes|No",
            [0, 2, -1],
        ),
        (
            "Criteria|Weight|Baseline|Lever|Screw\nCost|3|DATUM|1|-1\nEase of use|2||1|0\n"
            "Durability|1||-1|1\nPortability|2||1|-1\nPositives|||3|1\nNegatives|||1|2\n"
            "Sames|||0|1\nWeighted total|||6|-4",
            [0, 6, -4],
        ),
        (
            "Criteria|Datum|Lever|Screw\nCost||+|-\nEase of use||+|S\nDurability||-|+\n+||2|1\n"
            "-||1|1\nS||0|1",
            [0, 1, 0],
        ),
        (
            "Kriterium|A|B|C\nKosten|0|+|-\nSicherheit|0|+|+\nAussehen|0|0|-\nMontage|0|-|-\n"
            "Anzahl besser|0|2|1\nAnzahl schlechter|0|1|3\nBilanz|0|1|-2",
            [0, 1, -2],
        ),
        (
            "Criteria|A|B|C\nCost|0|+1|-1\nSafety|0|+1|+1\nLooks|0|0|-1\nFit|0|-1|-1\n"
            "Better|0|2|1\nSame|4|1|0\nWorse|0|1|3\nTotal|0|1|-2",
            [0, 1, -2],
        ),
    ],
)
def test_the_tallies_under_a_pugh_matrix_are_not_counted(text, expected):
    assert scores(sheet(text).decision) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Criteria|Weight|Elm|Oak|Ash\nMoney||||\nPrice|3|4|2|3\nRunning cost|2|4|5|3\n"
            "Money subtotal||20|16|15\nUse||||\nSpeed|2|5|2|2\nScreen|1|3|3|4\n"
            "Use subtotal||13|7|8\nGrand total||33|23|23",
            [33, 23, 23],
        ),
        (
            "Criteria|Weight|Elm|Oak|Ash\nMoney|5|20|16|15\nPrice|3|4|2|3\nRunning cost|2|4|5|3\n"
            "Use|3|13|7|8\nSpeed|2|5|2|2\nScreen|1|3|3|4\nTotal|8|33|23|23",
            [33, 23, 23],
        ),
        (
            "Category|Criteria|Elm|Oak|Ash\nMoney|Price|4|2|3\n|Running cost|4|5|3\n"
            "|Subtotal|8|7|6\nUse|Speed|5|2|2\n|Screen|3|3|4\n|Subtotal|8|5|6\nTotal||16|12|12",
            [16, 12, 12],
        ),
        ("Feature|Free|Plus|Pro\nSync|x|x|x\nExport||x|x\nSSO|||x\nCount|1|2|3", [1, 2, 3]),
    ],
)
def test_subtotals_and_counts_are_not_counted_twice(text, expected):
    assert scores(sheet(text).decision) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Option|Cost|Quality|Looks\nMultiplier|x3|x2|x1\nElm|4|4|5\nOak|2|5|2\nAsh|3|3|2",
            [25, 18, 17],
        ),
        ("Option|Cost x3|Quality x2|Looks x1\nElm|4|4|5\nOak|2|5|2\nAsh|3|3|2", [25, 18, 17]),
        (
            "Option|Cost 50%|Quality - 30%|Looks: 20%\nElm|4|4|5\nOak|2|5|2\nAsh|3|3|2",
            [4.2, 2.9, 2.8],
        ),
        (
            "Requirement|Priority|Elm|Oak|Ash\nBacklit keys|Must|Y|N|Y\nTouch|Should|Y|Y|N\n"
            "Pen|Could|Y|N|N",
            [6, 2, 3],
        ),
        (
            "Criteria|Elm|||Oak||\n|Weight|Score|Total|Weight|Score|Total\nCost|5|4|20|5|2|10\n"
            "Quality|3|4|12|3|5|15\nLooks|2|5|10|2|2|4",
            [42, 29],
        ),
        (
            "Category|Category weight|Criteria|Weight|Elm|Oak|Ash\nMoney|60%|Price|40%|4|2|3\n"
            "||Running|20%|4|5|3\nUse|40%|Speed|30%|5|2|2\n||Screen|10%|3|3|4",
            [4.2, 2.7, 2.8],
        ),
        (
            "|||Concepts|||||\n||Lever||Screw||Cam|\n"
            "Criteria|Weight|Rating|Weighted|Rating|Weighted|Rating|Weighted\n"
            "Cost|50%|4|2|2|1|3|1.5\nQuality|30%|4|1.2|5|1.5|3|0.9\nLooks|20%|5|1|2|0.4|2|0.4\n"
            "|Total Score|4.2||2.9||2.8|\n|Rank|1||2||3|\n|Continue?|Develop||No||No|",
            [4.2, 2.9, 2.8],
        ),
    ],
)
def test_weights_as_people_write_them(text, expected):
    assert scores(sheet(text).decision) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("Feature|Basic|Pro|Max\nSync|✓|✓|✓\nExport||✓|✓\nSSO|||✓\nAudit log|||✓", (3, 4)),
        ("Name|Experience|Interview|References\nAnna|3|4|3\nTom|2|5|4\nMax|5|4|5", (3, 3)),
        (
            "Station|Price|Distance|Rating\nShell|1.85|4 km|3\nTotal|1.79|2 km|4\nEsso|1.82|6 km|2",
            (3, 3),
        ),
        (
            "Card|Annual fee|Points|APR\nAmex|$95|60000|19%\nVisa|$120|40000|22%\n"
            "Citi|$99|30000|24%",
            (3, 3),
        ),
        (
            "University|Ranking|Tuition|Distance\nMIT|1|$50,000|200 mi\nYale|9|$58,000|300 mi\n"
            "Duke|24|$56,000|700 mi",
            (3, 3),
        ),
        ("Project|Impact|Priority|Confidence\nSearch|5|5|4\nExport|3|2|4\nThemes|1|1|3", (3, 3)),
        ("Criteria|Elm|Oak|Ash\nCost|4|2|3\nKey|5|4|1\nLooks|5|2|2", (3, 3)),
    ],
)
def test_a_name_alone_does_not_take_a_line_out_of_the_table(text, shape):
    assert tuple(map(len, names(sheet(text).decision))) == shape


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


def test_a_small_table_is_not_explained_away_by_chance():
    decision = sheet("|Rooms|Baths|Doors\nA|1|1|2\nB|2|1|3\nC|3|2|5\nD|4|2|6").decision
    assert names(decision)[0] == ["A", "B", "C", "D"]


def test_dots_are_ticks_and_a_difference_is_no_candidate():
    assert scores(sheet("Feature|Elm|Oak\nLift|●|\nGarden|•|•").decision) == [2, 1]
    decision = sheet("|Elm|Oak|Difference\nRent|900|1200|300\nSize|70|60|-10").decision
    assert names(decision)[0] == ["Elm", "Oak"]


def test_in_a_history_a_score_is_a_characteristic():
    decision = sheet("Case|Age|Score|Outcome\nA|30|7|1\nB|41|5|4\nC|25|9|2").decision
    assert names(decision)[1] == ["Age", "Score"]


@pytest.mark.parametrize(
    "text",
    [
        "Criteria|Weight\nCost|5\nLooks|2\n\nOption|Cost|Looks\nElm|4|5\nOak|2|3",
        "Option|Cost|Looks||Criterion|Weight\nElm|4|5||Looks|2\nOak|2|3||Cost|5",
    ],
)
def test_weights_in_a_table_of_their_own(text):
    opened = sheet(text)
    assert scores(opened.decision) == [30, 16]
    assert "Weights are from" in said(opened)
    assert "Left out" not in said(opened)


@pytest.mark.parametrize(
    "text",
    [
        "||Flat 1|Flat 2\nCriteria|Weight|Elm|Oak\nCost|5|4|2\nLooks|2|5|3",
        "Criteria|Weight|Elm||Oak|\n||Value|Score|Value|Score\n"
        "Rent|5|£900|4|£1400|2\nSize|2|70 m²|5|50 m²|3",
        "Criteria|Weight (mine)|Weight (yours)|Avg weight|Elm|Oak\n"
        "Cost|4|6|5|4|2\nLooks|3|1|2|5|3\nTotal||||30|16",
    ],
)
def test_other_numbers_beside_the_ratings_are_not_candidates(text):
    assert scores(sheet(text).decision) == [30, 16]


def test_a_corner_that_names_both_ways_names_the_rows_first():
    decision = sheet("Criteria / Options|Elm|Oak\nCalm|4|2\nLight|3|5").decision
    assert names(decision) == (["Elm", "Oak"], ["Calm", "Light"])


def test_reasons_under_the_title_cons_count_against():
    text = "Factor|Stay|Go\nPros||\nNear family|x|\nGood pay|x|x\nCons||\nDark winters||x"
    assert scores(sheet(text).decision) == [3, 1]


def test_a_total_under_grouped_criteria_does_not_hide_their_names():
    text = "Criteria||Elm|Oak\nMoney|Rent|4|2\n|Bills|4|5\nUse|Light|5|2\nTotal||13|9"
    assert names(sheet(text).decision) == (["Elm", "Oak"], ["Rent", "Bills", "Light"])
