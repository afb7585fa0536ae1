import io

import pytest

from advisor.record import ADVISED, RecordError, export, from_lines, load, resume
from advisor.record.encodings import piped_lines
from advisor.record.files import from_bytes, read_limited
from advisor.record.limits import MAX_ENTRIES, MAX_TRANSCRIPT_BYTES
from tests.tables import FIRST_TURN, SETUP, game_after, lines_of

TYPED = [
    "game epidemics=5",
    'player orvos name="Zoë K": Moszkva, Rijád, Peking, Légifuvar',
    *SETUP[2:],
    "drive Miami",
    "drive Bogotá  # on foot",
    "draw Párizs São Paulo",
]
TEXT = "\n".join(TYPED) + "\n"
CLEAN = lines_of(from_lines(TYPED))


def each_line(pattern):
    return "\n".join(pattern.format(n=n, line=line) for n, line in enumerate(TYPED, 1))


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(encoding, line_end):
    assert lines_of(from_bytes(TEXT.replace("\n", line_end).encode(encoding), "f")) == CLEAN


@pytest.mark.parametrize(
    ("encoding", "name", "city"),
    [
        ("cp1250", "Győző", "Lima"),
        ("cp1250", "Łucja", "Paryż"),
        ("cp1250", "Michał", "Stambuł"),
        ("cp1250", "Małgorzata", "Lima"),
        ("cp1252", "Søren", "Lima"),
        ("cp1252", "José", "Bogotá"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_code_page_is_refused_with_its_line(encoding, name, city, line_end):
    text = f"game\n\nplayer medic name={name}: {city} ? ? ?\n".replace("\n", line_end)
    assert from_bytes(text.encode(), "f").state.players[0].name == name
    with pytest.raises(RecordError, match=r"^f:3: .*save it as UTF-8"):
        from_bytes(text.encode(encoding), "f")


def test_a_saved_game_in_a_code_page_is_refused_and_left_alone(tmp_path):
    with from_lines(["game", "player medic name=Søren: lima ? ? ?"]) as game:
        game.save_as(path := tmp_path / "game.jsonl")
    path.write_bytes(data := path.read_text("utf-8").encode("cp1252"))
    with pytest.raises(RecordError, match=r":3: .*save it as UTF-8"):
        resume(path)
    assert path.read_bytes() == data


def test_a_name_in_sound_utf_8_is_never_guessed_at():
    game = from_bytes("game\nplayer medic name=李: lima ? ? ?\n".encode(), "f")
    assert (game.state.players[0].name, game.notices) == ("李", [])


PIPED = ["game", "", "player medic name=Michał: Stambuł ? ? ?", "show"]


def piped(encoding, size):
    pipe = io.BytesIO("\r\n".join(PIPED).encode(encoding))
    return piped_lines(lambda _: pipe.read(size))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("size", [1, 7, 1000])
def test_piped_lines_are_whole_however_they_arrive(encoding, size):
    assert list(piped(encoding, size)) == PIPED


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace(" ", "\t"),
        TEXT.replace(" ", "\xa0"),
        TEXT.replace("-", "–"),
        TEXT.replace('"Zoë K"', "“Zoë K”"),
        TEXT.replace('"Zoë K"', "„Zoë K”"),
        TEXT.replace('"Zoë K"', "‘Zoë K’"),
        TEXT.replace("ë", "e\u0308").replace("á", "a\u0301"),
        TEXT.replace("\n", "\n\n \t\n"),
        TEXT + "\x1a",
        f"```text\n{TEXT}```",
        f"Pandemic, Friday 13 March\n=========\n\n{TEXT}",
        f"Game night at Zoë’s\n{TEXT}",
        f"=== Pandemic ===\n{TEXT}",
        f"2026-03-13\n{TEXT}",
        each_line("{n}. {line}"),
        each_line("  {n}) {line}"),
        each_line("({n})\t{line}"),
        each_line("{n}\t{line}"),
        each_line("- {line}"),
        each_line("•\xa0{line}"),
        each_line("> * [x] {line}"),
        each_line("\ufeff{line};"),
        each_line("- `{line}`"),
        "\n".join('"' + line.replace('"', '""') + '",,' for line in TYPED),
        TEXT + "undo\nredo\n",
    ],
)
def test_layouts_read_as_the_clean_file_does(text):
    assert lines_of(from_bytes(text.encode(), "f")) == CLEAN


def test_a_title_and_a_second_game_are_never_passed_over_in_silence():
    game = from_lines(["Friday", *SETUP, "game epidemics=4"], "f")
    assert game.notices == ["f:1: Taken as a title: Friday", "f:9: Another game starts here."]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            b"gmae epidemics=6\ngame\n",
            "f:1: 'gmae' is not a word that starts a line. Did you mean game",
        ),
        (b"player medik: lima\ngame\n", "f:1: 'medik' is not a role"),
        (b"Shopping\neggs\n", "f:1: 'Shopping' is not"),
        (
            TEXT.encode() + b"\r\n\r\n12. infect mi lima",
            "f:13: 'mi' is ambiguous: .* miami or milan",
        ),
        (TEXT.encode() + b"what a draw!", "f:11: 'what' is not"),
        (TEXT.encode() + b"42", "f:11: '42' is not"),
        (TEXT.encode() + b"drive lima", "f:11: "),
        (TEXT.encode() + b"infect Kair\xf3", "f:11: .*save it as UTF-8"),
        (TEXT.encode("utf-16") + b"x", "f:11: .*save it as UTF-8"),
        (b"game\n#" + b"x" * 2000, "f:2: The line is longer than 2,000"),
        (b"\x89PNG\0\0\0", "f:1: This is not UTF-8 text"),
        (b"pass\n" * (MAX_ENTRIES + 1), "f:20001: A game can have at most 20,000 entries"),
    ],
    ids=range(12),
)
def test_what_cannot_be_read_is_named_by_line_and_cause(data, message):
    with pytest.raises(RecordError, match=message):
        from_bytes(data, "f")


def test_a_huge_file_is_refused_without_being_read_through():
    file = io.BytesIO(b"\n" * 2 * MAX_TRANSCRIPT_BYTES)
    with pytest.raises(RecordError, match="at most 4 MB"):
        read_limited(file, "f")
    assert file.tell() == MAX_TRANSCRIPT_BYTES + 1


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_file_that_cannot_be_read(tmp_path, name):
    with pytest.raises(RecordError, match="Could not read it"):
        load(tmp_path / name)


def test_an_export_keeps_marks_and_shows_conflicts():
    game = game_after(*FIRST_TURN)
    game.enter("drive chicago", marks=[ADVISED, "caught-up"])
    game.delete(len(SETUP) + 1)
    text = export(game)
    again = from_lines(text.splitlines())
    assert "\n# treat yellow  <- no longer fits: " in text
    assert (again.state, again.steps[-1].marks) == (game.state, {ADVISED, "caught-up"})


def test_a_number_before_treat_numbers_the_line_only_in_a_list():
    start = [*SETUP, "set pawn medic miami"]
    assert from_lines([*start, "1 drive bogota", "2 treat"]).steps[-1].line == "treat yellow"
    with pytest.raises(RecordError, match="two ways"):
        from_lines([*start, "drive bogota", "2 treat"])
