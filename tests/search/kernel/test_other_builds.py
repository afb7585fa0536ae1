"""The kernel compiled in another way, in a process and a cache of its own."""

import ast
import os
import subprocess
import sys

import pytest

from search.kernel.compiling import switch
from tests.tables import ROOT

ANSWERS = """
import sys
from advisor.dealer import Dealer
from search.analysis.apply_entries import opening
from search.arena.settings import options_from
from search.kernel.lookahead.root import appraise, evaluate
from search.kernel.packing import pack
from search.kernel.workspace import weights, workspace

with workspace() as memory:
    for seed, game in enumerate(["", "brink=2013 challenges=virulent,bioterrorist"] * 5):
        position = pack(opening(Dealer(seed).setup(options_from(game), 3)))
        print(f"{evaluate(memory.planner, weights(), position):.5f}")
print("search.kernel.compiling.compiler" in sys.modules, len(appraise.stats.cache_hits))
"""


def python(*arguments, **variables):
    command, environment = [sys.executable, *arguments], os.environ | variables
    ran = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout.split()


@pytest.mark.slow
def test_no_index_is_out_of_bounds_with_every_box(tmp_path):
    variables = {"PANDEMIC_ADVISOR_CACHE": str(tmp_path), "NUMBA_BOUNDSCHECK": "1"}
    python("-m", "tests.search.kernel.lockstep", "44", **variables)


@pytest.mark.slow
def test_plain_numba_gives_the_same_values_and_keeps_its_code(tmp_path):
    plain = {switch.SWITCH: "1", "PANDEMIC_ADVISOR_CACHE": str(tmp_path)}
    *values, is_tuned, _ = python("-c", ANSWERS, **{switch.SWITCH: "0"})
    assert (len(set(values)), is_tuned) == (10, "True")
    assert python("-c", ANSWERS, **plain) == [*values, "False", "0"]
    assert python("-c", ANSWERS, **plain) == [*values, "False", "1"]
    assert list(tmp_path.rglob("*.nbi"))


@pytest.mark.parametrize(
    ("numba", "asked", "is_plain"),
    [("0.68.1", "", False), ("0.68.1", "1", True), ("0.69.0", "", True), ("0.69.0", "0", False)],
)
def test_an_untested_numba_compiles_plainly(monkeypatch, numba, asked, is_plain):
    monkeypatch.setattr(switch, "version", lambda _: numba)
    monkeypatch.setenv(switch.SWITCH, asked)
    assert switch.is_plain() == is_plain


def test_only_one_package_reaches_into_numba():
    public = {"numba", "numba.types", "numba.extending", "numba.core.cgutils"}
    for path in (ROOT / "search").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())) if "compiling" not in path.parts else ():
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    module = getattr(node, "module", None) or alias.name
                    allowed = {module, f"{module}.{alias.name}"} & public
                    assert allowed or not module.startswith("numba"), (path, module)
