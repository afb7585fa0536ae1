"""The plans on show."""

from dataclasses import replace

from search.results import Gap, Plan
from tui.live.shortlist import Shortlist


def test_a_selected_plan_outlives_newer_advice():
    a, b, c, d = (
        Plan((name,), win, 0.01) for name, win in zip("abcd", (0.6, 0.5, 0.4, 0.7), strict=True)
    )
    shortlist = Shortlist()
    shortlist.offer([a, b, c])
    shortlist.select(0)
    shortlist.offer([d, b, c])
    assert shortlist.plans == [a, d, b] and shortlist.selected == a and shortlist.better is None
    shortlist.offer([d, replace(a, gap=Gap.CLEAR)])
    assert shortlist.selected.entries == a.entries and shortlist.better == 1
