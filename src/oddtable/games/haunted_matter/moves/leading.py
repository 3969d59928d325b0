"""I Lead the Way: who guides, and what their points buy."""

from collections.abc import Iterator
from copy import deepcopy

from oddtable.engine.explanation import count, listed
from oddtable.engine.fields import options
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Looking, Rolled
from oddtable.games.haunted_matter.fatigue import refresh
from oddtable.games.haunted_matter.moments import RECORDS, ROLLED, TIDYING, always, effect
from oddtable.games.haunted_matter.moves.journey import RULE, end_lead
from oddtable.games.haunted_matter.moves.moments import FOLLOWING, SETTING_OUT, Setting, Venturing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Panel
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.loot import find_loot
from oddtable.games.haunted_matter.world import Playing

DAYS_SAVED = 2
_lead = always(RULE, needs=Need.SCENE)


@_lead.on(SETTING_OUT)
def _room_for_a_guide(setting: Setting) -> None:
    play, character, lead = setting.play, setting.character, setting.world.plots.lead
    if character.id in lead.guides:
        play.forbid(f"{character.name} is leading the way already.", RULE)
    elif len(lead.guides) >= (2 if lead.minor else 1):
        play.forbid("A journey has one guide, and a minor exploration two at most.", RULE)


@_lead.on(ROLLED)
def _takes_the_lead(rolled: Rolled) -> None:
    lead = rolled.world.plots.lead
    if rolled.attempt.purpose == RULE and rolled.character.id not in lead.guides:
        lead.minor = lead.minor or rolled.attempt.choices.get("trip") == "minor"
        lead.guides.append(rolled.character.id)


@effect(f"{RULE}/shortcut").on(FOLLOWING)
def _shortcut(bought: Venturing) -> None:
    bought.world.plots.lead.days_saved += DAYS_SAVED


@effect(f"{RULE}/hunt").on(FOLLOWING)
def _hunt(bought: Venturing) -> None:
    if bought.world.plots.lead.hunting:
        raise NotNow("Someone hunts already, and a second hunter would bring no more.")
    bought.world.plots.lead.hunting = True


@effect(f"{RULE}/watch").on(FOLLOWING)
def _watch(bought: Venturing) -> None:
    bought.world.plots.lead.watchers.append(bought.character.id)


@effect(f"{RULE}/pathfind").on(FOLLOWING)
def _pathfind(bought: Venturing) -> None:
    bought.world.plots.lead.pathfinders.append(bought.character.id)


@effect(f"{RULE}/hint").on(FOLLOWING)
def _hint(bought: Venturing) -> None:
    bought.world.plots.lead.hints += 1


@effect(f"{RULE}/relief").on(FOLLOWING)
def _relief(bought: Venturing) -> None:
    play, guide = bought.play, bought.character
    allies = (e for e in bought.world.characters.values() if e is not guide and e.state != "dead")
    weary = [each for each in allies if each.fatigue > each.lasting_fatigue]
    refresh(play, choose(play, "ally", guide, "Which weary ally?", weary, RULE), 1, RULE)
    bought.world.plots.lead.reliefs += 1


@effect(f"{RULE}/forage").on(FOLLOWING)
def _forage(bought: Venturing) -> None:
    play, guide = bought.play, bought.character
    among = options({id: GEAR[id].name for id in ("component", "resource", "material")})
    id = play.choose("find", guide, f"What does {guide.name} find?", among, RULE)
    play.tell(f"{guide.name} finds a {id}.", RULE)
    hand_to(play, guide, deepcopy(GEAR[id].item))
    bought.world.plots.lead.finds += 1


@effect(f"{RULE}/loot").on(FOLLOWING)
def _loot(bought: Venturing) -> None:
    find_loot(bought.play, bought.character)
    bought.world.plots.lead.finds += 1


@action("move.arrive", who="gm", rule=RULE)
def arrive(play: Playing) -> None:
    """The trip is over, so anyone may lead the next."""
    end_lead(play.state)
    play.tell("The guide's work is done.", RULE)


@_lead.on(RECORDS)
def _show(looking: Looking) -> Iterator[Panel]:
    lead, characters = looking.world.plots.lead, looking.world.characters
    gains = {
        f"{count(lead.days_saved, 'day')} saved": lead.days_saved,
        "a hunt for food": lead.hunting,
        f"{count(len(lead.watchers), 'status', 'statuses')} to be spared": lead.watchers,
        "a die for the others in a minor exploration": lead.pathfinders,
        count(lead.hints, "hint"): lead.hints,
        count(lead.finds, "find"): lead.finds,
        f"{lead.reliefs} fatigue lifted": lead.reliefs,
    }
    bought = listed([words for words, had in gains.items() if had])
    if lead.guides or bought:
        yield Panel(
            "lead",
            "The way ahead",
            RULE,
            listed([characters[id].name for id in lead.guides]),
            [f"Bought: {bought or 'nothing yet'}."],
            offers=[Offer("The trip is over", "move.arrive")] if looking.viewer.gm else [],
            folded=True,
        )


@_lead.on(TIDYING)
def _drop_the_absent(looking: Looking) -> None:
    lead = looking.world.plots.lead
    for ids in (lead.guides, lead.watchers, lead.pathfinders):
        ids[:] = [id for id in ids if id in looking.world.characters]
