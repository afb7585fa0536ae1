import ast
import os
import subprocess
import sys

import pytest

from search.kernel.compiling import cache
from search.kernel.jit import compiled, entry_point
from search.startup.first_compile import FirstCompile
from tests.tables import ROOT


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("PANDEMIC_ADVISOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "cache_folder", cache.cache_folder.__wrapped__)
    monkeypatch.setattr("search.kernel.compiling.machine_code.cache_folder", cache.cache_folder)
    return tmp_path / "cache"


def launch():
    """A function and one that it calls, as a new process would meet them. Returns both hits."""

    @compiled
    def double(number):
        return 2 * number

    @entry_point
    def double_and_one(number):
        return double(number) + 1

    assert double_and_one(20) == 41
    return len(double.stats.cache_hits), len(double_and_one.stats.cache_hits)


def test_compiled_code_is_kept_and_an_inner_function_serves_a_new_caller(root):
    assert [launch(), launch()] == [(0, 0), (0, 1)]
    next(root.glob("*/double_and_one-*")).unlink()
    assert launch() == (1, 0)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data[:200] + bytes([data[200] ^ 1]) + data[201:],
    ],
    ids=["empty", "cut short", "zeros", "one bit"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(root, damage):
    launch()
    for path in root.glob("*/*"):
        path.write_bytes(damage(path.read_bytes()))
    assert [launch(), launch()] == [(0, 0), (0, 1)]


def test_a_cache_that_cannot_be_written_stops_nothing(root):
    root.write_text("a file where the folder should be")
    assert [launch(), launch()] == [(0, 0), (0, 0)]


def test_the_key_covers_every_project_file_that_the_kernel_imports():
    for path in (ROOT / "search" / "kernel").rglob("[!_]*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        sources = cache.sources_of(module)
        for node in ast.walk(ast.parse(path.read_bytes())) if sources else ():
            if isinstance(node, ast.Import):
                assert not any(a.name.startswith(("advisor", "search")) for a in node.names), path
            elif isinstance(node, ast.ImportFrom):
                for name in (node.module, *(f"{node.module}.{a.name}" for a in node.names)):
                    assert cache.sources_of(name) <= sources, (path, name)
    tree = {"/".join(p.parts[-2:]) for p in cache.sources_of("search.kernel.lookahead.tree")}
    assert {"rules/pieces.py", "rules/board.py", "rules/board.json", "game/cubes.py"} <= tree
    assert {"rules/powers.py", "compiling/compiler.py"} <= tree


def test_a_changed_source_moves_only_the_modules_that_use_it(root, monkeypatch):
    def folders():
        return [cache.cache_folder(f"search.kernel.{name}") for name in ("game.simulator", "bits")]

    before, contents = folders(), cache._contents
    changed = ROOT / "advisor" / "rules" / "pieces.py"
    monkeypatch.setattr(cache, "_contents", lambda path: contents(path) + b"#" * (path == changed))
    assert [new == old for new, old in zip(folders(), before, strict=True)] == [False, True]


def test_another_processor_gets_other_folders(root, monkeypatch):
    monkeypatch.setattr(cache, "_target", cache._target.__wrapped__)
    before = cache.cache_folder("search.kernel.bits")
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_name", lambda: "another")
    assert cache.cache_folder("search.kernel.bits") != before


def test_only_builds_that_have_long_been_unused_are_removed(root):
    names = [f"tree-{digit * 16}" for digit in "abc"] + ["holiday-photos"]
    old, recent, in_use, foreign = (root / name for name in names)
    for folder in (old, recent, in_use, foreign):
        folder.mkdir(parents=True)
        os.utime(folder, None if folder is recent else (0, 0))
    cache.remove_old_builds([in_use])
    assert set(root.iterdir()) == {recent, in_use, foreign}


def test_an_entry_point_can_be_called_after_code_that_holds_a_copy_of_it():
    script = """
from search.startup.warm_up import warm_up
warm_up()
from search.kernel.game.position import Position
from search.kernel.game.terrorist_policy import choose_deed
from search.kernel.game.world import World
from search.kernel.jit import new
assert choose_deed(new(Position), new(World)) > 0
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_warming_up_leaves_nothing_of_the_advice_or_the_review_to_compile():
    script = """
from search.startup.warm_up import warm_up
warm_up()
from search.kernel.lookahead import dominance, one_turn, playing_on, risk, root, tie_break, tree
for module in (dominance, one_turn, playing_on, risk, root, tie_break, tree):
    for name, function in vars(module).items():
        if getattr(function, "targetoptions", {}).get("nogil"):
            print(name, bool(function.signatures))
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, capture_output=True)
    loaded = dict(line.split() for line in ran.stdout.decode().splitlines())
    assert {"play_out", "try_future"} < loaded.keys()
    assert [name for name in loaded if loaded[name] == "False"] == []


@pytest.mark.parametrize("fault", ["the cache is a file", "the processes fail"])
def test_nobody_waits_for_a_compile_that_cannot_happen(root, monkeypatch, fault):
    if fault == "the cache is a file":
        root.touch()
    else:
        monkeypatch.setenv("PYTHONHOME", str(root))
    names = []
    compiling = FirstCompile(names.append)
    assert not compiling.wait_for_first_plan()
    compiling.wait_for_all()
    assert names == []
