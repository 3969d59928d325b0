"""What an arcanum keeps up only until its bearer ends it, or parts with the thing."""

from oddtable.games.haunted_matter.arcana.abilities import Ability, Timing, Use
from oddtable.games.haunted_matter.item_effects import DOFFED, Handling
from oddtable.games.haunted_matter.lasting import end, under
from oddtable.games.haunted_matter.moments import effect


def ends_when_doffed(slug: str, *ids: str) -> None:
    @effect(f"arcana.{slug}").on(DOFFED)
    def lapse(now: Handling) -> None:
        for id in ids:
            end(now.play, now.character, under(now.character, id))


def ends_at_will(
    slug: str, label: str, deed: str, *ids: str, when: Timing = lambda _: True
) -> None:
    """By a button that costs nothing, and when the arcanum is doffed too."""
    ends_when_doffed(slug, *ids)
    ability = Ability(slug, label, "end", charges=0, any_time=True, risky=False)

    @ability.button(lambda now: when(now) and any(under(now.character, id) for id in ids))
    def stop(use: Use) -> None:
        use.tell(deed)
        for id in ids:
            end(use.play, use.character, under(use.character, id), quietly=True)
