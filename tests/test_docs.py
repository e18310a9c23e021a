"""The manual's examples are run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

import weighup
from tests.making import csv_text, flats, hotels
from weighup import cli

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.fixture
def example_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    weighup.write(flats(), "flats.xlsx")
    decision = hotels()
    for name, table in ("hotels.csv", decision.candidates), ("stays.csv", decision.history):
        headings = ["Name", *(each.name for each in decision.columns[: len(table.columns)])]
        rows = zip(table.names, *(cells.shown() for cells in table.columns), strict=True)
        Path(name).write_text(csv_text([headings, *rows]), "utf-8", newline="")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python_examples_print_what_their_comments_say(page, example_files, capsys):
    code = "\n".join(blocks(page, "python"))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print\(.*  # (.*)$", code, re.M)


def test_commands_print_what_the_manual_shows(example_files, capsys):
    runs = re.findall(
        r"^\$ weighup (.*)\n([^$]*)", "".join(blocks(ROOT / "docs/api.md", "console")), re.M
    )
    assert runs
    for command, shown in runs:
        assert cli.run(shlex.split(command)) == 0
        assert capsys.readouterr().out.startswith(shown.removesuffix("...\n"))


def test_the_tutorial_gives_what_it_says(driver):
    text = (ROOT / "docs/tutorial.md").read_text("utf-8")
    head, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]]
        for line in re.findall(r"^\|.*", text, re.M)
    )
    driver.type("\t".join(head[1:]) + "\n")
    driver.press("Home")
    for name, *cells in rows:
        driver.type("\t".join([name, *cells]) + "\n")
    first, second = re.findall(r"^> (.*)", text, re.M)
    assert " ".join(driver.verdict.splitlines()).startswith(first)
    driver.click_cell(1, 2)
    driver.type("3\n")
    assert " ".join(driver.verdict.splitlines()).startswith(second)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_contents_list_every_page():
    listed = re.findall(r"\]\(([\w-]+\.md)\)", (ROOT / "docs/index.md").read_text("utf-8"))
    assert {*listed, "index.md"} == {page.name for page in ROOT.glob("docs/*.md")}
