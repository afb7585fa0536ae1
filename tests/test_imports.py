import re

import pytest

from tests.tables import ROOT


@pytest.mark.parametrize(
    ("folder", "barred"),
    [("tests", "benchmarks"), ("benchmarks", "tests"), ("harness", "tests|benchmarks")]
    + [(package, "tests|benchmarks|harness") for package in ("advisor", "search", "tui")],
)
def test_tests_and_benchmarks_share_only_the_harness(folder, barred):
    statement = re.compile(rf"^\s*(?:from|import) (?:{barred})\b", re.MULTILINE)
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    assert [file for file in files if statement.search(file.read_text("utf-8"))] == []
