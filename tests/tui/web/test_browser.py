"""Whole games in a real Chromium, at a phone's size."""

import re
from random import Random

import orjson
import pytest
from playwright.sync_api import expect

from advisor.notation import parse
from advisor.record import from_lines, load
from advisor.rules.board import CITIES
from advisor.rules.state import Awaiting, Step
from advisor.rules.status import awaiting, over_limit
from tests.tables import FIRST_TURN, SETUP, game_after, lines_of
from tests.tui.app.stand_in import StandIn, rough_plans
from tests.tui.app.test_review import Reviewer
from tests.tui.taps.phones import Thumb, table_for
from tui.live import saves
from tui.live.seating import Bystander
from tui.live.terrorist import LOG
from tui.web.guards import Guards
from tui.web.pages import page_for

pytestmark = pytest.mark.slow

# One round trip for a tap. It clicks only what a finger could: a button that is displayed.
_TAP = """async ([selector, text]) => {
  const until = async (test) => {
    for (let tries = 0; !test(); tries++) {
      if (tries > 3000) throw Error(`no ${selector} ${text} in: ${document.body.innerText}`);
      await new Promise((done) => setTimeout(done, 10));
    }
    return test();
  };
  const idle = () => !document.body.matches("[data-busy]");
  const fits = (button) => button.offsetParent && button.innerText.toLowerCase().includes(text);
  (await until(() => idle() && [...document.querySelectorAll(selector)].find(fits))).click();
  await until(idle);
  return document.querySelector("#said .refused")?.innerText;
}"""


def tap(page, *texts, within="button"):
    for text in texts:
        assert not page.evaluate(_TAP, [within, text.lower()])


def tap_city(page, city):
    tap(page, "", within=f'#ask [data-city="{city}"]')


def caught_up(page, live):
    page.wait_for_function(
        "(revision) => document.body.dataset.revision.startsWith(revision)", arg=str(live.revision)
    )


def next_card(state, random, barred=()):
    """A card that the real decks could turn up. Epidemics come early, to keep the game short."""
    if awaiting(state) is Awaiting.DRAW:
        seen = {*state.player_discard, *(card for p in state.players for card in p.hand)}
        return random.choice(sorted(set(CITIES) - seen - set(barred)))
    layers = [layer for layer in state.layers if layer.size]
    layer = layers[-1 if awaiting(state) is Awaiting.EPIDEMIC else 0]
    return random.choice(sorted(set(layer.cards) - set(barred)))


def play_step(page, live, random, barred=()):
    """Enters what the team has to enter next, and returns the number of taps."""
    caught_up(page, live)
    state = live.state
    if awaiting(state) in (Awaiting.ACTION, Awaiting.DISCARD):
        tap(page, "Play the plan")
        return 1
    if awaiting(state) is not Awaiting.DRAW:
        tap_city(page, next_card(state, random, barred))
        return 1
    tap_city(page, first := next_card(state, random))
    if page.evaluate(
        "(s) => !!document.querySelector(s)", '#ask > div > .chips [value="Epidemic"]'
    ):
        tap(page, "Epidemic", within="#ask button")
    else:
        tap_city(page, next_card(state, random, [first]))
    return 2


def idle_plans(state):
    """A team that only walks loses soon."""
    walks = [plan for plan in rough_plans(state) if awaiting(state) is not Awaiting.ACTION]
    return walks or [(parse(f"drive {CITIES[state.active.city].links[0]}"), parse("pass"))]


def test_four_phones_play_a_closed_hand_game_from_set_up_to_review_beside_the_app(serve, phone):
    served, random = serve(in_app=True, worker=Reviewer(idle_plans)), Random(1)
    app, roles = served.table.host, ["Medic", "Scientist", "Researcher", "Dispatcher"]
    pages = [phone(served.url) for _ in roles]
    tap(pages[0], "New game", "2013 or later", "6 Epidemics", "4 players", "Closed")
    for role in roles:
        tap(pages[0], role)
        pages[0].fill("#ask input", f"<i>{role[:3]}")
        tap(pages[0], "Go on")
    tap(pages[0], "Built like that")
    for city in list(CITIES)[2::5][:9]:
        tap_city(pages[0], city)
    tap(pages[0], "Medic")
    hands = random.sample(sorted(CITIES), 8)
    for seat, (page, role) in enumerate(zip(pages, roles, strict=True)):
        tap(page, role)
        for city in hands[2 * seat :][:2]:
            tap_city(page, city)
    live, taps = app.live, {}
    assert [set(player.hand) for player in live.state.players] == [
        set(hands[at : at + 2]) for at in range(0, 8, 2)
    ]

    while not (state := live.state).result:
        seat, turn = over_limit(state), live.game.steps[-1].next_turn
        page = pages[state.turn.seat if seat is None else seat]
        taps[turn] = taps.get(turn, 0) + play_step(page, live, random)
        if awaiting(state) is Awaiting.DRAW and not live.state.result:
            other = pages[at := (state.turn.seat + 1) % 4]
            caught_up(other, live)
            cards = other.locator("#hands .cards li")
            expect(cards).to_have_count(len(live.state.players[at].hand), timeout=30_000)
            shown = [card[2:] for card in cards.all_text_contents()]
            assert sorted(shown) == sorted(CITIES[c].name for c in live.state.players[at].hand)

    assert len(taps) >= 4 and max(taps.values()) <= 7
    assert lines_of(load(live.game.path)) == lines_of(live.game)
    for page in pages:
        tap(page, "Yes, it is over")
    tap(pages[3], "Review the game")
    expect(pages[3].locator("#ask h1")).to_contain_text("Lost", timeout=120_000)
    expect(pages[1].locator("#hands")).to_contain_text("<i>Med")
    screen = served.call(lambda: [row.text for row in app.screen._compositor.render_strips()])
    assert "Game lost" in screen[0]


def test_no_byte_for_the_team_depends_on_the_bio_terrorists_secret(serve, phone, monkeypatch):
    """All that the team's phone is sent must also be shown at a table where somebody typed the
    public signs, and no secret exists."""
    sent, guard = [], Guards.__call__

    async def recording(self, scope, receive, send):
        async def record(message):
            if getattr(scope.get("phone"), "post", None) == 0 and message.get("body"):
                sent.append((scope["path"], message["body"]))
            await send(message)

        await guard(self, scope, receive, record)

    monkeypatch.setattr(Guards, "__call__", recording)
    setup = ["game brink=2013 epidemics=7 challenges=bioterrorist", *SETUP[1:]]
    served, random = serve(from_lines(setup), worker=StandIn(idle_plans)), Random(2)
    twin = table_for(from_lines(setup), worker=StandIn(idle_plans))
    twin.host.live.game.set_meta(**{LOG: "[]"})
    mirror, _ = Thumb(twin, 0), Thumb(twin, Bystander.TERRORIST)
    live, innocent, carry_out = served.table.host.live, set(), served.table.tap

    def mirrored(phone, tapped):
        count = len(live.game.steps)
        receipt = carry_out(phone, tapped)
        if added := live.game.steps[count:]:
            twin.host.live.enter(*(step.entry for step in added), marks=added[0].marks)
        elif phone.post == 0 and tapped.path[-1] != "M Medic (Ana)":
            mirror.send(*tapped.path)
        innocent.update(page_for(twin, mirror.phone).regions.values())
        return receipt

    served.table.tap, gap = mirrored, live.revision - twin.host.live.revision
    terrorist, team = phone(served.url), phone(served.url)
    tap(terrorist, "Bio-Terrorist", "Lima", "Tokyo", "Madrid")
    tap(team, "Medic")
    silent = 0
    while not live.state.result:
        if live.state.turn.step is not Step.TERRORIST:
            play_step(team, live, random, live.secret_play.standing().secret.hand)
            continue
        caught_up(team, live)
        more = page_for(twin, mirror.phone).regions["more"]  # it comes a moment after the entry
        team.wait_for_function("(html) => shown.more === html", arg=str(more))
        revision, count = live.revision, len(sent)
        tap(terrorist, "drive to")
        if live.revision == revision:
            silent += 1
            assert {body for _, body in sent[count:]} <= {b"data: {}\n\n"}
        tap(terrorist, "draw a card")
        tap(terrorist, "", within="#ask [data-city]")
        if terrorist.locator('#ask [value="infect here"]').count():
            tap(terrorist, "infect here")
        if not live.state.result:
            tap(terrorist, "End the turn")
    caught_up(team, live)

    assert silent >= 3 and {path for path, _ in sent} == {"/events", "/tap"}
    for path, body in sent:
        if path == "/tap":
            assert orjson.loads(body) == {"ok": True, "message": ""}
        elif update := orjson.loads(body.removeprefix(b"data: ")):
            assert set(update) == {"page", "revision", "tap", "regions"}
            assert re.fullmatch(r"\d+\.0", update["revision"])
            assert set(update["regions"].values()) <= innocent
    assert live.revision - twin.host.live.revision == gap  # a silent move has not even been counted


def test_a_phone_says_when_it_is_out_of_touch_and_comes_back_to_its_seat(serve, phone):
    game = saves.in_library(game_after(*FIRST_TURN[:4]))
    served, path = serve(game), game.path
    page = phone(served.url)
    tap(page, "Scientist")
    served.stop()
    game.close()
    expect(page.locator("#offline")).to_be_visible()
    with saves.open_game(path) as game:
        game.enter("infect essen")
        serve(game, port=served.server.port)
        expect(page.locator("#offline")).to_be_hidden(timeout=30_000)
        expect(page.locator("#ask h2")).to_have_text("Infection card 2 of 2")

        page.route("**/tap", lambda route: route.abort(), times=1)  # it is sent again
        tap_city(page, "cairo")
        expect(page.locator("#status")).to_contain_text("you", timeout=30_000)
        assert lines_of(game)[-2:] == ["infect essen", "infect cairo"]


@pytest.mark.parametrize("size", [(360, 740), (1180, 820)])
def test_the_map_pans_zooms_and_takes_a_tap_and_nothing_runs_off_the_screen(serve, phone, size):
    served = serve(game_after())
    page = phone(served.url, viewport={"width": size[0], "height": size[1]})
    tap(page, "Medic")
    for tab in page.locator("nav button:visible").all()[::-1]:
        tab.tap()
        boxes = [button.bounding_box() for button in page.locator("#dock button:visible").all()]
        assert all(box["x"] + box["width"] <= size[0] and box["height"] >= 44 for box in boxes)
        wide = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length"
        assert page.locator("body, #status, #play, #panels").evaluate_all(wide) == 0

    def view():
        return [float(part) for part in page.get_attribute("#world", "viewBox").split()]

    before, box = view(), page.locator("#map").bounding_box()
    page.mouse.move(box["x"] + 150, box["y"] + 80)
    page.mouse.wheel(0, -200)
    page.wait_for_function("(width) => world.viewBox.baseVal.width < width", arg=before[2] - 1)
    zoomed = view()
    page.mouse.down()
    page.mouse.move(box["x"] + 130, box["y"] + 80)
    page.mouse.up()
    assert view()[0] > zoomed[0]
    page.evaluate("followPawn(true)")
    page.locator('#world [data-city="washington"]').tap()
    tap(page, "drive Washington")
    assert lines_of(served.table.host.live.game)[-1] == "drive washington"
