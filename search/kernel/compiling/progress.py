"""How far a compile has come: the functions that are done, out of all that were declared."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Final

from numba.core import event

_ENTRY_POINT_WORK: Final = 15  # making machine code takes as long as so many inner functions
_work: Final[dict[str, int]] = {}


def expect(function: Callable[..., Any], is_entry_point: bool) -> None:
    _work[_name(function)] = _ENTRY_POINT_WORK if is_entry_point else 1


def share_of(done: Iterable[str]) -> float:
    return sum(_work.get(name, 0) for name in set(done)) / sum(_work.values())


@contextmanager
def telling_when_compiled(tell: Callable[[str], object]) -> Iterator[None]:
    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            pass

        def on_end(self, ended: Any) -> None:
            tell(_name(ended.data["dispatcher"].py_func))

    with event.install_listener("numba:compile", Listener()):
        yield


def _name(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}"
