from concurrent.futures import ThreadPoolExecutor

from tests.tui.cli.test_deck_only import START, console, kept
from tui.live import kept_decks

OURS = (START, "deck add lima 2", "deck add paris", "deck add tokyo", "deck name Ours")


def decks():
    return {deck.deck_name: deck.contents.total() for deck in kept_decks.kept_decks()[0]}


def test_two_programs_that_edit_one_deck_keep_every_card():
    console(START, "deck name Ours")
    tables = [console(START, "deck use Ours") for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda table: [table.answer("deck add lima") for _ in range(40)], tables))
    assert kept()["lima"] == 1 + 80


def test_a_deck_cut_at_any_line_end_is_reported_and_not_played():
    console(*OURS)
    path = kept_decks.path_of("Ours")
    lines = path.read_bytes().splitlines(keepends=True)
    for count in range(len(lines)):
        path.write_bytes(cut := b"".join(lines[:count]))
        copy = path.with_name(f"{path.name}.damaged-{count + 1}")
        assert copy.name in console(START).answer("deck use Ours").document["error"]
        found, (problem,) = kept_decks.kept_decks()
        assert not found and "damaged" in problem and copy.read_bytes() == cut


def test_a_game_that_has_a_damaged_deck_writes_it_afresh_and_says_so():
    table, path = console(*OURS), kept_decks.path_of("Ours")
    path.write_text(f"{START}\ndeck reset\n")
    assert "damaged" in table.answer("deck add cairo").document["warnings"][0]
    assert decks() == {"Ours": 53}


def test_renaming_a_deck_and_undoing_that_leave_one_deck():
    table = console(*OURS)
    console(START, "deck use Ours", "deck add cairo")
    for line, name in (("deck name New", "New"), ("undo", "Ours"), ("deck name OURS", "OURS")):
        assert table.answer(line).document["warnings"] == []
        assert decks() == {name: 53}


def test_changing_to_another_deck_with_the_same_cards_keeps_both():
    console(START, "deck name Theirs")
    console(START, "deck name Ours", "deck use Theirs", "undo")
    assert decks() == {"Ours": 48, "Theirs": 48}


def test_a_deck_in_a_file_of_another_name_is_told_where_it_belongs():
    console(*OURS)
    path = kept_decks.path_of("Ours")
    path.rename(path.with_name("deck-ours copy.TXT"))
    assert "belongs in deck-ours.txt" in kept_decks.kept_decks()[1][0]


def test_a_kept_deck_remembers_what_a_campaign_has_changed():
    table = console(f"{START} rates=2,3,5 reshuffle=advance", "deck name Ours")
    for line in (
        "deck add Mutation 2 color=purple to=discard",
        "deck add Storm 3 counts=no to=discard",
        "deck add Lima 0 color=red",
        "deck add Paris 0 color=red",
        "undo",
        "epidemic tokyo from=outside",
        "infect mutation storm",
        "deck add cairo to=discard",
    ):
        assert table.answer(line).document["ok"], line
    state = console(START, "deck use Ours").game.state
    assert state.infection_discard == ("mutation",) * 2 + ("storm",) * 3
    assert (state.track, state.uncounted) == (((2, 3, 5), True), {"storm"})
    assert (state.color_of("lima"), state.color_of("paris")) == ("red", "blue")
    assert (state.contents["tokyo"], state.contents["cairo"], state.contents.total()) == (2, 2, 55)
