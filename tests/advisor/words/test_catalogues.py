"""Every catalogue in the source, against the code that uses it. The type checker cannot do this."""

import ast
from collections import defaultdict
from functools import cache
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

from advisor.rules.pieces import Emergency, Event, Role
from advisor.words import NAMED, Voice, Words
from advisor.words.powers import Described, describe

ROOT = Path(__file__).parents[3]
SOURCES = {
    path.relative_to(ROOT): path.read_text(encoding="utf-8")
    for package in ("advisor", "search", "tui")
    for path in (ROOT / package).rglob("*.py")
}
for path, source in SOURCES.items():
    if "(Words):" in source:
        import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
CATALOGUES = [each for each in Words.__subclasses__() if not each.__module__.startswith("test")]


def fields(template):
    for _, field, spec, _ in Formatter().parse(template):
        if field:
            yield field.lower(), spec
            yield from fields(spec)


@cache
def uses():
    """For `Catalogue.ENTRY`, the keywords of each call, or None where it is only named."""
    found = defaultdict(list)
    for source in SOURCES.values():
        if any(f"{each.__name__}." in source for each in CATALOGUES):
            nodes = list(ast.walk(ast.parse(source)))
            calls = {n.func: {k.arg for k in n.keywords} for n in nodes if isinstance(n, ast.Call)}
            for node in nodes:
                if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                    found[node.value.id, node.attr].append(calls.get(node))
    for piece in (*Role, *Event, *Emergency):
        found[Described.__name__, describe(piece).words.name].append(set())
    return found


def test_no_two_catalogues_share_a_name():
    assert len({each.__name__ for each in CATALOGUES}) == len(CATALOGUES)


@pytest.mark.parametrize("catalogue", CATALOGUES)
def test_every_entry_is_used_and_is_given_its_values(catalogue):
    for name, entry in catalogue.__members__.items():
        assert entry.name == name, "two entries have the same words"
        assert uses()[catalogue.__name__, name], f"{entry} is not used"
        needed = {key for key, _ in fields(entry.value)} - NAMED - {"typed", "console", "colon"}
        for given in uses()[catalogue.__name__, name]:
            assert given is None or None in given or needed <= given, entry


@pytest.mark.parametrize("catalogue", CATALOGUES)
@pytest.mark.parametrize("controls", ["lines", "keys", "buttons"])
def test_every_entry_can_be_said(catalogue, controls):
    for entry in catalogue:
        specs = [
            (key, spec)
            for key, spec in fields(entry.value)
            if key not in ("typed", "console", "colon")
        ]
        lists = {key for key, spec in specs if spec[:1] == "*" or spec.isalpha()}
        for number in range(3):
            values = {key: ["lima"] * number if key in lists else number for key, _ in specs}
            said = Voice(controls=controls).say(entry(**values))
            assert not set(said) & set("{}|#"), entry
