"""What the three games share in letting a character travel."""

from copy import deepcopy
from typing import Annotated, Any, Generic, TypeVar

from oddtable.engine.audience import THE_GM, Viewer
from oddtable.engine.board import Store
from oddtable.engine.dossier import Dossier, Naturalized
from oddtable.engine.parameters import Pick
from oddtable.engine.play import Play
from oddtable.engine.portable import OwnContent, Portable, with_neutral_ids, with_new_ids
from oddtable.engine.soundness import check_keys
from oddtable.engine.statblock import Intake
from oddtable.errors import BadInput
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.kit import Kit
from oddtable.games.cairn_family.naturalizing import Naturalizing
from oddtable.games.cairn_family.records import Creature, Item, World
from oddtable.games.cairn_family.roster import enter

S = TypeVar("S", bound=World[Any, Any])
C = TypeVar("C", bound=Creature[Any])
T = TypeVar("T", bound=Item)
MOST_CONTAINERS = 20


class Baggage(OwnContent, Generic[T]):
    stores: list[Store[T]] = []  # from a tool in which a container is one character's own


class Traveller(Portable[S, C]):
    """On a packed sheet, times count from the moment at which it was packed."""

    kit: Kit
    intake: Intake
    own_content: type[Baggage[Any]]
    takes_cairn = True

    def __init__(self) -> None:
        # A stage of its own: it may ask a question, which needs a sheet that is already there.
        @self.kit.actions.stage("character.arrive")
        def arrive(play: Play[S], character: Annotated[Any, Pick(picks.characters)]) -> None:
            self.settle(play, character)

        self._arrive = arrive

    def pack(self, world: S, sheet: C, viewer: Viewer = THE_GM) -> C:
        record = deepcopy(sheet)
        record.holder, record.hidden, record.known = None, False, False
        self.untie(record)
        self.shift(record, -world.time)
        return with_neutral_ids(record)

    def check(self, record: C, *, foe: bool = False) -> None:
        if record.is_foe != foe:
            raise BadInput(f"{record.name} cannot come as a {record.role}.")
        for item in record.items.values():
            check_damage(item.name, item.damage)

    def check_world(self, world: S) -> None:
        check_keys(world.characters, world.foes)
        for holder in (*world.creatures, *world.stores.values()):
            for item in holder.items.values():
                check_damage(item.name, item.damage)

    def welcome(self, play: Play[S], record: C) -> C:
        character = with_new_ids(record, play.new_id)
        character.holder = None if play.viewer.gm else play.viewer.seat
        self.untie(character)
        self.shift(character, play.state.time)
        for item in character.items.values():
            item.damage = item.damage and str(read_damage(item.damage))
        play.state.characters[character.id] = character
        play.tell(f"{character.name} joins the party.")
        play.then(self._arrive, character)
        return character

    def settle(self, play: Play[S], character: C) -> None:
        self.kit.settle(play, character)

    def welcome_foe(self, play: Play[S], record: Any) -> Any:
        return enter(play, self.kit, record, hidden=record.hidden)

    def summary(self, record: C) -> str:
        return self.intake.line(record).removeprefix(f"{record.name}: ")

    def naturalize(self, dossier: Dossier, *, foe: bool) -> Naturalized:
        work = Naturalizing(self.kit, self.intake, dossier, foe=foe)
        record, stores = work.creature(), [*map(work.store, dossier.containers)]
        return Naturalized(record, self.own_content(stores=stores), work.remarks)

    def adopt(self, play: Play[S], record: C, content: Any) -> None:
        if len(content.stores) > MOST_CONTAINERS:
            raise BadInput(f"A character may bring {MOST_CONTAINERS} containers at most.")
        for each in content.stores:
            store = with_new_ids(each, play.new_id, "store")
            for item in store.items.values():
                check_damage(item.name, item.damage)
            store.kind = "container"
            play.state.stores[store.id] = store

    def untie(self, record: C) -> None:
        """Forget whatever belongs to a fight, or names something that stays behind."""

    def shift(self, record: C, seconds: int) -> None:
        record.deprived = {cause: since + seconds for cause, since in record.deprived.items()}
        if record.dies_at is not None:
            record.dies_at += seconds


def check_damage(name: str, damage: str) -> None:
    try:
        if damage:
            read_damage(damage)
    except BadInput as error:
        raise BadInput(f"The damage of {name}: {error}") from None
