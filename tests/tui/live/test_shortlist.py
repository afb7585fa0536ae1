"""The plans on show."""

from search.results import Plan
from tui.live.shortlist import Shortlist


def test_a_selected_plan_outlives_newer_advice():
    a, b, c, d = (
        Plan((name,), win, 0.01) for name, win in zip("abcd", (0.6, 0.5, 0.4, 0.7), strict=True)
    )
    shortlist = Shortlist()
    shortlist.offer([a, b, c])
    shortlist.select(0)
    shortlist.offer([d, b, c])
    assert shortlist.plans == [a, d, b] and shortlist.selected is a and shortlist.better == 1
