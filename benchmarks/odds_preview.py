"""Times an attack card's whole preview beside icepool: `python -m benchmarks.odds_preview`."""

from fractions import Fraction
from statistics import median
from time import process_time

from oddtable.dice.odds import forget
from oddtable.games.haunted_matter import damage
from oddtable.games.haunted_matter.words import OUTCOMES
from tests.games.haunted_matter import test_odds as model
from tests.games.haunted_matter.setting import foe, hero
from tests.scene import Scene

RUNS = 31


def open_card() -> Scene:
    scene = Scene("haunted-matter")
    hero(scene, gear=["sword"], traits={"melee": 4}, madness=2)
    foe(scene, tier="strong", armor=1)
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    scene.draft(modifier=2)
    return scene


def ours(scene: Scene) -> list[dict]:
    """One request that changes a choice, which works out every chart for both audiences."""
    (card,) = next(iter(scene.table.pending.values())).questions
    scene.act("question.draft", question=card.id, values={"modifier": 2})
    (card,) = next(iter(scene.table.pending.values())).questions
    return [{row.label.lower(): Fraction(row.p) for row in each.rows} for each in card.preview.odds]


def peer() -> list[dict]:
    joint = model.attacked(dice=6, madness=2, enemy="strong", enemy_armor=1)
    outcome, dealt, taken = (joint.marginals[place] for place in range(3))
    # Armor stops one die of 2 from every hit.
    before_armor = joint.map(lambda how, dealt, _: dealt + 2 * ("failure" not in how), star=True)
    charts = [outcome.map(OUTCOMES.get), before_armor, dealt, taken]
    return [{str(label): p for label, p in model.exact(each).items()} for each in charts]


def empty_caches() -> None:
    forget()
    damage._blow.cache_clear()
    model.some.cache_clear()


def milliseconds(work, prepare=lambda: None) -> float:
    times = []
    for _ in range(RUNS):
        prepare()
        start = process_time()
        work()
        times.append(process_time() - start)
    return median(times) * 1000


def main() -> None:
    scene = open_card()
    if ours(scene) != peer():
        raise SystemExit("The distributions differ.")
    print(f"6 dice and 2 madness dice, four equal charts; median CPU time of {RUNS} runs")
    print(f"oddtable, cold {milliseconds(lambda: ours(scene), empty_caches):6.1f} ms")
    print(f"oddtable, warm {milliseconds(lambda: ours(scene)):6.1f} ms")
    print(f"icepool        {milliseconds(peer, empty_caches):6.1f} ms")


if __name__ == "__main__":
    main()
