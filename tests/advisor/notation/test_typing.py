import pytest

from advisor.notation import AmbiguousWord, NotationError, UnknownWord, canonical, parse
from advisor.notation.names import LANGUAGES, foreign_names, local_name
from advisor.notation.vocabulary import SMALL_WORDS
from advisor.record import from_lines
from advisor.rules.board import CITIES
from advisor.rules.pieces import Event, Role
from tests.tables import SETUP, game_after


def read(line, *before, language="en"):
    return canonical(parse(line, game_after(*before).state, language))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  DRIVE\tSão Paulo  # at last", "drive sao-paulo"),
        ("drive to New\xa0York", "drive new-york"),
        ("drive was pawn=bo", "drive washington pawn=scientist"),
        ("drive tok", "drive tokyo"),
        ("direct flight to St. Petersburg.", "direct st-petersburg"),
        ("charter ja", "charter jakarta"),
        ("Charter Toronto", "charter montreal"),
        ("ferry newyork", "drive new-york"),
        (
            "infect Ho Chi Minh City, san fr,lag os",
            "infect ho-chi-minh-city san-francisco lagos osaka",
        ),
        ("infect mexico chicago and hong kong", "infect mexico-city chicago hong-kong"),
        ("infect was lim ist", "infect washington lima istanbul"),
        (
            "infect Stambuł Szentpetervar Sint-Petersburg",
            "infect istanbul st-petersburg st-petersburg",
        ),
        ("draw Járvány, Een rustige nacht", "draw epidemic one-quiet-night"),
        ("draw ? re", "draw ? resilient-population"),
        ("tr kék", "treat blue"),
        ("treat", "treat"),
        ("give moscow to Bo", "give moscow to=scientist"),
        ("give bo moscow", "give moscow to=scientist"),
        ("give bog to = tudós", "give bogota to=scientist"),
        ("take from s", "take from=scientist"),
        ("cure with paris, new york london", "cure cards=paris,new-york,london"),
        ("cure blue card=paris, new york", "cure blue cards=paris,new-york"),
        ("ops lima paris", "ops-flight lima card=paris"),
        ("airlift ana to tokyo", "play airlift tokyo pawn=medic"),
        ("pl gov grant in lima from atlanta", "play government-grant lima from=atlanta"),
        ("go lima via mexico city", "go lima via=mexico-city"),
        (
            "game epidemics 6 challenges=Virulent Strain",
            "game edition=2013 epidemics=6 challenges=virulent",
        ),
        ("player ops name=Ana Mária: lima", 'player operations-expert name="Ana Mária": lima'),
        ("player arts name=“Jo Jo”: lima", 'player medic name="Jo Jo": lima'),
        ("player medic name=O’Neil: lima", 'player medic name="O’Neil": lima'),
        ("player medic name=C:\\up/x: lima", 'player medic name="C:\\\\up/x": lima'),
        ("player medic name=\x1b[31mx: lima", 'player medic name="␛[31mx": lima'),
        ("set cubes los yellow 2", "set cubes los-angeles yellow 2"),
        ("set cubes in tokyo to red 2", "set cubes tokyo red 2"),
        ("set infection discard lima", "set infection-discard: lima"),
        ("set infection-top: lima/paris", "set infection-top: lima / paris"),
        ("set outbreaks=3", "set outbreaks 3"),
        ("set hand Ana:", "set hand medic:"),
        ("force dri lima", "force drive lima"),
    ],
)
def test_loose_typing(typed, meant):
    assert read(typed) == meant


def test_every_name_in_every_language_is_understood():
    for word in (*CITIES, *Event, *Role):
        verb = "first" if isinstance(word, Role) else "discard"
        names = [name for names in foreign_names(word).values() for name in names]
        for name in (local_name(word), *names):
            assert canonical(parse(f"{verb} {name.upper()}")) == f"{verb} {word}"


def test_a_prefix_is_judged_against_all_48_cities():
    state = game_after().state
    for city in CITIES:
        for length in range(1, len(city)):
            prefix = city[:length].rstrip("-")
            rivals = [other for other in CITIES if other.startswith(prefix)]
            if prefix in (*SMALL_WORDS, "la", "bo"):
                continue  # ordinary words, Los Angeles, and a player
            if len(rivals) == 1:
                assert parse(f"drive {prefix}", state).city == city
            else:
                with pytest.raises(AmbiguousWord) as error:
                    parse(f"drive {prefix}", state)
                assert error.value.candidates == tuple(sorted(rivals))


def test_the_tables_own_language_counts_as_much_as_english():
    assert read("drive kar") == "drive karachi"
    with pytest.raises(AmbiguousWord, match="karachi or khartoum"):
        read("drive kar", language="hu")
    with pytest.raises(AmbiguousWord, match="montreal, taipei"):
        parse("drive t", from_lines(["game edition=2008"]).state)


def test_a_role_is_its_own_word_even_if_a_player_has_that_name():
    assert read("give lima to=medic", "set name scientist name=Medic") == "give lima to=medic"
    with pytest.raises(AmbiguousWord, match="medic or scientist"):
        read("give lima to=s", "set name medic name=Sam")


@pytest.mark.parametrize(
    ("typed", "suggestion"),
    [
        ("drive chicgo", "chicago"),
        ("drive new yrok", "new-york"),
        ("drive to chicgo", "chicago"),
        ("fly to Pairs", "paris"),
        ("give moscow to scietnist", "scientist"),
        ("mvoe to miami", "move"),
        ("infect lima parsi", "paris"),
        ("drvie lima", "drive"),
        ("treat bleu", "blue"),
        ("play airlfit lima", "airlift"),
        ("give lima to=Anna", "medic"),
        ("game epidemcs=5", "epidemics"),
        ("set outbraks 3", "outbreaks"),
    ],
)
def test_a_misspelt_word_gets_a_suggestion_and_is_not_replaced(typed, suggestion):
    with pytest.raises(UnknownWord) as error:
        read(typed)
    assert error.value.suggestions[0] == suggestion
    assert suggestion in str(error.value)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "empty"),
        ("drive", "needs a city: drive CITY"),
        ("drive chicago miami", "'miami' is one word too many"),
        ("drive to", "missing after 'to'"),
        ("set cubes to red 2", "needs a city"),
        ("infect to mia", "'to' is not"),
        ("infect was lima", "an ordinary word or washington"),
        ("infect paris n lima", "an ordinary word or new-york"),
        ("infect New Mexico", "'New"),
        ("infect new del", "new-york or delhi"),
        ("did we treat blue?", "asks a question"),
        ("drive to chicago tomorrow", "'tomorrow'"),
        ("moved to chic", "'chic' is not a city or a player, written in full"),
        ("drive miami, treat", "several steps"),
        ("drive chicago pawn=", "pawn= needs a player"),
        ("drive chicago pawn=ana pawn=bo", "given twice"),
        ("set outbreaks -1", "'-1' is not a whole number"),
        ("set outbreaks 1.5", "not a whole number"),
        ("set outbreaks " + "9" * 1000, "not a whole number"),
        ("play", "must be followed by an event"),
        ("force", "must be followed by"),
        ("force go lima", "name it"),
        ("chicago", "missing after 'chicago'"),
        ("play remote-treatment blue", "city before the colour"),
        ("pass " + " " * 2000, "longer than 2,000"),
        ("player medic name=" + "x" * 61, "at most 60"),
        ("drive \x1b[2J", "'␛\\[2J' is not a city"),
    ],
)
def test_an_unreadable_line_is_told_why(typed, reason):
    with pytest.raises(NotationError, match=reason):
        read(typed)


@pytest.mark.parametrize("typed", ["run lima", "fix blue", "eat", "drive nome", "treat green"])
def test_a_word_that_is_like_no_other_gets_no_suggestion(typed):
    with pytest.raises(UnknownWord) as error:
        read(typed)
    assert error.value.suggestions == ()


@pytest.mark.parametrize(
    ("typed", "before", "offer"),
    [
        (
            "infect Buenos Aries",
            ["draw paris lima", "set infection-discard:"],
            "infect buenos-aires",
        ),
        ("sao paolo, pairs", ["pass"], "draw sao-paulo paris"),
        ("Delhi and bejing", ["draw paris lima"], "infect delhi beijing"),
        ("was Paris", ["draw paris lima"], "infect washington paris"),
        ("Paris was infected", ["draw paris lima"], "infect paris"),
        ("mvoe to miami, then drive to bogta", [], "drive miami; drive bogota"),
        ("Ana moved to chic", [], "drive chicago"),
        ("done", [], "pass"),
        ("no epidemic", ["pass"], None),
        ("drive to chicgo?", [], None),
        ("drive pairs", [], None),  # it is not next door
    ],
)
def test_a_refused_line_offers_its_one_likely_meaning(typed, before, offer):
    game = game_after(*before)
    with pytest.raises(NotationError) as error:
        game.enter(typed)
    assert error.value.offer == offer


def test_awaited_cards_need_no_verb():
    assert read("pa ep", "pass") == "draw paris epidemic"
    assert read("lima", "draw paris epidemic") == "epidemic lima"
    assert read("mia, lag", "draw paris lima") == "infect miami lagos"
    assert read("force bu", "draw paris lima") == "force infect buenos-aires"
    assert read("inf mia", "draw paris lima") == "infect miami"


def test_mutation_is_a_card_and_a_verb():
    game = from_lines(["game brink=2013 challenges=mutation", "player medic: ? ? ? ?"])
    game.enter("player scientist: ? ? ? ?", *SETUP[3:], "draw ? mutation-intensifies")
    assert canonical(parse("mutation intensifies", game.state)) == "mutation intensifies"
    game.enter("intensifies")
    assert canonical(parse("mutation lima", game.state)) == "infect mutation lima"
    assert canonical(parse("mutation threatens lima", game.state)) == "mutation threatens lima"


def test_a_bare_event_is_drawn_unless_someone_holds_it():
    assert read("forecast lima", "pass") == "draw forecast lima"
    assert read("airlift lima", "pass") == "play airlift lima"
    with pytest.raises(AmbiguousWord, match="discard airlift or play airlift"):
        read("airlift", "set hand medic: airlift paris lima essen milan cairo delhi osaka")


def test_a_move_with_one_possible_end_needs_no_city():
    assert read("drive", "set pawn medic santiago") == "drive lima"
    assert read("shuttle", "set stations: atlanta cairo") == "shuttle cairo"


def test_canonical_lines_mean_the_same_at_any_table():
    state = game_after("pass").state
    assert [canonical(parse(line, state)) for line in SETUP] == SETUP


def test_a_name_is_english_where_a_language_has_none():
    assert [local_name("forecast", language) for language in LANGUAGES] == [
        "Forecast",
        "Forecast",
        "Prognose",
        "Forecast",
    ]
