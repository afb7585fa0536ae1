"""The positions of fixtures/cases, through `console --json`."""

import re

import orjson
import pytest

from tests.tables import FIXTURES
from tests.tui.cli.running import console


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("cases/*.txt")), ids=lambda path: path.stem)
def test_case(path):
    text = path.read_text(encoding="utf-8")
    lines = text.splitlines()
    assert [answer for answer in console(*lines) if not answer["ok"]] == []
    claims = re.findall(r"^#! (\w+) (.*)$", text, re.MULTILINE)
    assert claims
    for kind, claim in claims:
        if kind == "refused":
            *_, before, answer, after = console(*lines, "show", claim, "show")
            assert (answer["ok"], after) == (False, before)
        elif kind == "advice":
            plan = console(*lines, "advise iterations=300 seed=1 threads=1")[-1]["plans"][0]
            answers = console(*lines, *plan["lines"], "show", "risk")
            assert all(answer["ok"] for answer in answers)
            holds(claim, answers[-1] | answers[-2])
        else:
            holds(claim, console(*lines, kind)[-1])


def holds(claim, document):
    key, text = claim.split(" ", 1)
    value = orjson.loads(text)
    assert document[key] == (pytest.approx(value, abs=0.01) if isinstance(value, float) else value)
