"""What a thread needs to run the kernel: working memory and weights."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue

from search.kernel.jit import new
from search.kernel.lookahead.chance import Future
from search.kernel.lookahead.planner import Planner
from search.kernel.lookahead.tree import Tree
from search.kernel.network import reach, storage
from search.kernel.network.forward import Weights
from search.kernel.network.manifest import SPECIALIST


@dataclass(frozen=True)
class Workspace:
    """All the memory that one thread of the search ever uses: about 5 MB."""

    planner: Planner
    tree: Tree
    future: Future


_free_workspaces: SimpleQueue[Workspace] = SimpleQueue()


@contextmanager
def workspace() -> Iterator[Workspace]:
    try:
        taken = _free_workspaces.get_nowait()
    except Empty:
        taken = Workspace(new(Planner), new(Tree), new(Future))
        reach.prepare(taken.planner.evaluator.inputs.reach)
    try:
        yield taken
    finally:
        _free_workspaces.put(taken)


@cache
def weights(path: Path | None = None) -> Weights:
    """The network in this file, with the specialist that lies beside it if there is one."""
    general = path or storage.SHIPPED
    specialist = general.parent / SPECIALIST / general.name
    return storage.for_play(
        storage.load(general), storage.load(specialist) if specialist.exists() else None
    )
