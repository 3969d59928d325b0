"""Each procedure as a panel: where it has got to, and the buttons for its next step."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from oddtable.engine.audience import Viewer
from oddtable.engine.explanation import count
from oddtable.engine.game import Offer
from oddtable.games.cairn_family.views import Tag
from oddtable.games.guard_and_control.procedures import experience
from oddtable.games.guard_and_control.procedures.downtime import majors_open
from oddtable.games.guard_and_control.procedures.dungeon import QUIET_TURNS, REACH
from oddtable.games.guard_and_control.procedures.encounters import foreseen, name_of
from oddtable.games.guard_and_control.procedures.picks import heroes, missing, settlement_of
from oddtable.games.guard_and_control.procedures.records import Delve, Downtime, Journey
from oddtable.games.guard_and_control.procedures.upkeep import UPKEEP
from oddtable.games.guard_and_control.procedures.wilderness import is_dark, is_foul
from oddtable.games.guard_and_control.vitals import consumable
from oddtable.games.guard_and_control.world import Creature, World


class Dial(Struct):
    name: str
    filled: int
    segments: int
    note: str
    buttons: list[Offer]


class Panel(Struct):
    """The first of its buttons is the next step."""

    title: str
    status: str
    rule: str
    prompt: str = ""
    tags: list[Tag] = []
    buttons: list[Offer] = []
    more: list[Offer] = []
    dials: list[Dial] = []
    squares: list[tuple[str, bool]] = []
    lines: list[str] = []


class Procedures(Struct):
    panels: list[Panel]
    growth: Panel
    starts: list[Offer]


def _act(label: str, action: str, **args: Any) -> Offer:
    return Offer(label, action, args)


def _form(label: str, action: str, **args: Any) -> Offer:
    return Offer(label, action, args, form=True)


def procedures(world: World, viewer: Viewer) -> Procedures:
    campaign, panels, starts = world.campaign, [], []
    if campaign.delve:
        panels.append(_delve(world, campaign.delve, viewer))
    elif campaign.downtime:
        panels.append(_downtime(world, campaign.downtime, viewer))
    else:
        starts = [_form("Delve", "dungeon.begin"), _form("Downtime", "downtime.begin")]
        if campaign.journey:
            panels.append(_journey(world, campaign.journey, viewer))
        else:
            starts.insert(1, _form("Journey", "journey.begin"))
    return Procedures(panels, _growth(world, viewer), starts if viewer.gm else [])


def _held(world: World, viewer: Viewer) -> list[Creature]:
    return [each for each in world.party if viewer.holds(each)]


def _signs(world: World, outing: Delve | Journey, rule: str) -> list[Tag]:
    entry = foreseen(world, outing)
    return [Tag("Secret signs", rule, name_of(world, entry))] if entry else []


def _delve(world: World, delve: Delve, viewer: Viewer) -> Panel:
    panel = Panel(delve.site, f"Turn {delve.turn}", "dungeon.turn")
    panel.prompt = "Say what you do with this turn."
    panel.tags = [
        Tag(light.name, "dungeon.light", "dim" if light.dim else REACH[light.kind], light.dim)
        for light in delve.lights.values()
    ] or [Tag("No light", "darkness.bargain", grave=True)]
    panel.tags += [Tag(name, "dungeon.hazard-depletion", "magic") for name in delve.effects]
    tired = [each for each in world.party if each.id in delve.tired]
    panel.tags += [Tag(each.name, "dungeon.hazard-condition", "tired") for each in tired]
    if delve.turn <= QUIET_TURNS:
        panel.tags.append(Tag("First hour", "dungeon.hazard-quiet"))
    kindle = [
        _act(f"Light {each.name}'s {kind}", "light.kindle", character=each.id, kind=kind)
        for each in _held(world, viewer)
        for kind in REACH
        if consumable(each, kind)
    ]
    if not viewer.gm:
        panel.buttons = kindle
        return panel
    panel.prompt = "Hear the party's actions, resolve them, then end the turn."
    panel.tags += _signs(world, delve, "dungeon.hazard-signs")
    panel.buttons = [_act("End the turn", "dungeon.turn")]
    panel.buttons += [_act("Rest a turn", "dungeon.turn", resting=True)]
    (panel.more if delve.lights else panel.buttons).extend(kindle)
    panel.more += [
        _form("Put out a light", "light.douse")
        if delve.lights
        else _form("The darkness takes them", "dungeon.darkness"),
        _form("Magic effect", "dungeon.effect"),
        _form("Encounter table", "encounters.set"),
        _form("Roll to escape", "dungeon.escape"),
        _act("Leave safely", "dungeon.end"),
    ]
    return panel


def _journey(world: World, journey: Journey, viewer: Viewer) -> Panel:
    status = f"{journey.miles} miles"
    panel = Panel(f"The wilds: {journey.terrain}", status, "wilderness.watch")
    foul = is_foul(journey)
    panel.tags = [
        Tag(journey.weather, "weather.bad" if foul else "weather.table", "bad" * foul, foul),
        Tag("Marched", "travel.forced-march", f"{journey.marched} of 3", journey.marched >= 3),
    ]
    if is_dark(world.time):
        panel.tags.append(Tag("Dark", "travel.speed", "half speed"))
    busy = [each for each in world.party if each.id in journey.busy]
    panel.tags += [Tag(each.name, "wilderness.activity", "busy") for each in busy]
    gather = _form("Hunt or forage", "journey.gather")
    if not viewer.gm:
        panel.prompt = "Say what you do with this watch."
        panel.buttons = [gather] if _held(world, viewer) else []
        return panel
    panel.prompt = "Travel, camp, or resolve the party's tasks and end the watch."
    panel.tags += _signs(world, journey, "wilderness.hazard-signs")
    if journey.veered:
        panel.tags.append(Tag("Secretly off course", "travel.veer", journey.veered))
    as_before: dict[str, Any] = {
        "way": journey.way,
        "rough": journey.rough,
        "mounted": journey.mounted,
    }
    if any(each.id == journey.navigator for each in world.party):
        as_before["navigator"] = journey.navigator
    panel.buttons = [
        _form("Travel", "journey.travel", **as_before),
        _act("Camp", "journey.camp"),
        gather,
    ]
    panel.buttons.insert(0 if busy else 3, _act("End the watch", "journey.watch"))
    panel.more = [
        _form("Scout", "journey.scout"),
        _form("Camp with a lookout", "journey.camp"),
        _form(
            "Terrain and season", "journey.begin", season=journey.season, terrain=journey.terrain
        ),
        _form("Encounter table", "encounters.set"),
        _act("Arrive", "journey.end"),
    ]
    return panel


def _downtime(world: World, downtime: Downtime, viewer: Viewer) -> Panel:
    status = f"Cycle {downtime.cycle}"
    panel, settlement = Panel(downtime.settlement, status, "downtime.cycle"), settlement_of(world)
    panel.tags = [
        Tag(each.replace("-", " ").capitalize(), "settlement.conditions", grave=True)
        for each in settlement.conditions
    ]
    for each in heroes(world):
        if lifestyle := downtime.lifestyles.get(each.id):
            panel.tags.append(Tag(each.name, "downtime.upkeep", UPKEEP[lifestyle][1]))
        if major := majors_open(world, each).get(downtime.majors.get(each.id, "")):
            panel.tags.append(Tag(each.name, "downtime.major-action", major))
    owing = any(each.id not in downtime.lifestyles for each in heroes(world))
    panel.prompt = "First, upkeep." if owing else "Declare major and minor actions."
    if owing and viewer.gm:
        panel.buttons.append(_act("Pay upkeep", "downtime.upkeep"))
    else:
        panel.buttons += _errands(world, downtime, viewer)
    if held := _held(world, viewer):
        panel.more = [
            _act(f"Change {each.name}'s major action", "downtime.major", character=each.id)
            for each in held
            if each.id in downtime.majors
        ]
        errands = [_form("Minor action", "downtime.minor"), _form("Buy", "downtime.buy")]
        (panel.more if viewer.gm else panel.buttons).extend(errands)
    for id, goal in world.campaign.trackers.items():
        needs = ", ".join(filter(None, [goal.task, f"{goal.cost} coins" * bool(goal.cost)]))
        edit = [_form("Edit", "tracker.edit", tracker=id)] if viewer.gm else []
        panel.dials.append(Dial(goal.name, goal.progress, goal.length, needs, edit))
    if viewer.gm:
        panel.buttons.append(_act("End the cycle", "downtime.cycle"))
        panel.more += [
            _form("Add a tracker", "tracker.add"),
            _form("Add a faction", "faction.add"),
            _form("Conditions", "settlement.condition"),
            _act("End downtime", "downtime.end"),
        ]
        for id, faction in settlement.factions.items():
            buttons = [_form("Edit", "faction.edit", faction=id)]
            buttons.append(_form("Meddle", "faction.interfere", faction=id))
            note = f"Secret · {faction.goal or 'needs a goal'}"
            panel.dials.append(Dial(faction.name, faction.progress, faction.length, note, buttons))
    return panel


def _errands(world: World, downtime: Downtime, viewer: Viewer) -> Iterator[Offer]:
    for each in _held(world, viewer):
        if each.is_pc and each.id not in downtime.majors:
            yield _act(f"{each.name}'s major action", "downtime.major", character=each.id)
        if each.career.rerolls:
            yield _act(f"Reroll {each.name}'s Guard", "growth.guard", character=each.id)


def _growth(world: World, viewer: Viewer) -> Panel:
    campaign, method = world.campaign, world.house_rules.xp_method
    rule = {"none": "growth.guard", "dice": "xp.dice-bowl"}.get(method, f"xp.{method}")
    status = "no levels" if method == "none" else f"XP by {method.replace('-', ' ')}"
    panel = Panel("Growth", status, rule)
    for each in world.characters.values():
        career = each.career
        if career.fate and each.state == "fled":
            panel.lines.append(f"{each.name} is {career.fate}.")
        elif each.is_pc and method != "none":
            xp = f", {career.xp} of {experience.xp_per_level(world)} XP" * (method != "bingo")
            panel.tags.append(Tag(each.name, rule, f"level {career.level}{xp}"))
        if career.rerolls and each.alive:
            rerolls = count(career.rerolls, "Guard reroll")
            panel.lines.append(f"{each.name} has {rerolls} to take in downtime.")
        panel.lines += [f"{each.name}'s eulogy: {deed}" for deed in career.eulogy]
    panel.lines += [f"It is said of {deed.of}: {deed.text}" for deed in campaign.jar]
    panel.lines += [f"{each.name} has retired. {each.fate}" for each in campaign.retired]
    if method == "dice":
        dice = [f"{campaign.bowl.count(sides)}d{sides}" for sides in sorted(set(campaign.bowl))]
        panel.tags.append(Tag("The bowl", "xp.dice-spend", ", ".join(dice) or "empty"))
    if method == "bingo":
        squares = range(1, experience.SIDE**2 + 1)
        panel.squares = [(experience.square_text(world, n), n in campaign.daubed) for n in squares]
    if viewer.gm:
        deed = _form("Record a deed", "xp.deed")
        panel.buttons = {
            "none": [
                _act("End an arduous adventure", "growth.adventure"),
                _form("Choose a way to earn XP", "house_rules"),
            ],
            "questions": [_form("Ask the questions", "xp.questions")],
            "eulogy": [deed],
            "rumor-jar": [deed, _act("Draw a rumor", "xp.rumor")],
            "bingo": [_form("Reword a square", "bingo.write")],
            "dice": [_form("Add an XP die", "xp.add-die"), _act("Roll the bowl", "xp.roll")],
        }[method] + [_form("Change someone", "growth.change"), _form("Edit levels", "growth.edit")]
        panel.buttons += [
            _act(f"{each.name} is back", "character.rejoin", character=each.id)
            for each in missing(world)
        ]
    elif method in ("eulogy", "rumor-jar"):
        panel.buttons = [_form("Record a deed", "xp.deed")]
    if _held(world, viewer):
        panel.buttons.append(_form("Retire", "retire"))
    return panel
