import orjson

from tests.tui.cli.running import run


def test_the_signature_repeats_and_follows_the_game():
    def bench(*arguments):
        return orjson.loads(run("bench", "--seconds", "0.01", "--json", *arguments).out)

    base = bench()
    assert bench("--threads", "1")["signature"] == base["signature"]
    assert bench("--game", "epidemics=6")["signature"] != base["signature"]
