"""What a sheet works out from its own cells is not counted, and what only looks so is."""

import pytest
import xlsxwriter

import weighup
from tests.making import names, said, scores, sheet
from tests.office import convert, needs_libreoffice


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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Criteria|Current (Datum)|Lever|Screw\nCost|0|+|-\nEase of use|0|+|0\n"
            "Durability|0|-|+\nPortability|0|+|-\nSum of +|0|3|1\nSum of 0|4|0|1\nSum of -|0|1|2\n"
            "Net score|0|2|-1\nRank|2|1|3\nContinue?|No|Yes|No",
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
        "Hotel|Price|Distance|Score\nElm|£90|2 km|8.7\nOak|£120|1 km|9.1\nAsh|£70|5 km|7.4",
        "Hotel|Price|Distance|Average\nElm|90|2|4.2\nOak|120|1|4.6\nAsh|70|5|3.9",
        "Hotel|Average rating|Price|Distance\nElm|4.2|90|2\nOak|4.6|120|1\nAsh|3.9|70|5",
        "Hotel|Price|Distance|Rating\nElm|90|2|4.2\nOak|120|1|4.6\nAsh|70|5|3.9",
        "|Elm|Oak|Ash\nPrice|£90|£120|£70\nDistance|2 km|1 km|5 km\nScore|87|91|74",
        "Hotel|Pool|Lift|Score\nElm|yes|no|8.7\nOak|yes|yes|7.1\nAsh|no|no|7.4",
        "Film|Plot|Cast|Score\nElm|4|5|2\nOak|2|3|5\nAsh|3|3|1",
        "Criteria|Weight|Elm|Oak|Ash\nCost|3|4|2|5\nLooks|1|1|5|2\nScore|2|3|4|1",
    ],
)
def test_a_score_that_does_not_come_from_the_other_columns_is_counted(text):
    opened = sheet(text)
    candidates, characteristics = names(opened.decision)
    assert (candidates, len(characteristics)) == (["Elm", "Oak", "Ash"], 3)
    assert ("Set it aside if it is your own total" in said(opened)) == ("|Rating" not in text)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("|Plot|Cast|Score\nElm|4|5|22\nOak|2|3|12\nAsh|3|3|15", id="3a + 2b"),
        pytest.param("|Plot|Cast|Score\nElm|4|5|4.3\nOak|2|4|2.6\nAsh|3|3|3", id="0.7a + 0.3b"),
        pytest.param("|Plot|Cast|Average\nElm|80|50|71\nOak|20|40|26\nAsh|30|90|48", id="of 100"),
        pytest.param("|Plot|Cast|Rating\nElm|4|5|4.5\nOak|2|3|2.5\nAsh|3|3|3", id="the mean"),
        pytest.param(
            "|Rent|Size|Score\nElm|900|40|0.5\nOak|1200|70|0.56\nAsh|950|55|0.7", id="a share"
        ),
        pytest.param(
            "|Rent|Size|Score|Rank\nElm|900|40|5|3\nOak|1200|70|5.6|2\nAsh|950|55|7|1", id="ranked"
        ),
        pytest.param(
            "|Rent|Size|Score\nElm|900|40|3\nOak|1200|70|6\nAsh|1000|55|5\nFig|800|50|6\n"
            "Yew|1100|45|2",
            id="size / 5 - rent / 100 + 4",
        ),
    ],
)
def test_a_score_that_may_come_from_them_is_not(text):
    candidates, characteristics = names(sheet(text).decision)
    assert candidates[:3] == ["Elm", "Oak", "Ash"]
    assert characteristics in (["Plot", "Cast"], ["Rent", "Size"])


@pytest.mark.parametrize("suffix", ["xlsx", pytest.param("ods", marks=needs_libreoffice)])
def test_a_score_with_a_formula_is_a_total(tmp_path, suffix):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        hotels = book.add_worksheet()
        hotels.write_row("A1", ["Hotel", "Price", "Size", "Score"])
        for row, (name, price, size) in enumerate([("Elm", 80, 400), ("Oak", 120, 300)], start=2):
            hotels.write_row(f"A{row}", [name, price, size])
            hotels.write_formula(f"D{row}", f"=C{row}/B{row}", None, size / price)
    if suffix == "ods":
        [path] = convert([path], suffix, tmp_path)
    assert names(weighup.read(path))[1] == ["Price", "Size"]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Flat|Quiet|Light|View\nElm|3|4|7\nOak|2|6|8", id="only two"),
        pytest.param(
            "Flat|Quiet|Light|View\nElm|3|4|7\nOak|2|6|8\nAsh|5|4|9\nFig|7|7|2\nYew|6|8|3",
            id="three of five",
        ),
        pytest.param("Flat|Quiet|Light|Location\nElm|3|4|7\nOak|2|6|8\nAsh|5|4|9", id="a quality"),
        pytest.param(
            "Flat|Walk|Bus|View\nElm|10 min|30 min|40 km\nOak|25 min|45 min|70 km", id="unit"
        ),
        pytest.param(
            "Flat|Quiet|Light|View\nWeight|2|1|2\nElm|10|20|40\nOak|30|10|70\nAsh|20|50|90",
            id="its own weight",
        ),
    ],
)
def test_a_column_that_only_happens_to_be_a_sum_is_counted(text):
    assert len(names(sheet(text).decision)[1]) == 3
