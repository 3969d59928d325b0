"""The numbers that effects can change."""


class Stat:
    """What a modifier can change. No enum, whose members take four times as long to look up."""

    # A pool
    LEVEL = "level"  # in place of the trait's
    LEAST_LEVEL = "least level"
    DICE = "dice"  # advantage and disadvantage
    FEWEST_DICE = "fewest dice"
    MOST_DICE = "most dice"
    ONLY_ONE_DIE = "only one die"
    NO_HELP = "no help"
    # How its faces are read
    PENALTY = "penalty"
    ONES_CUT = "ones cut"
    FOURS_FAIL = "fours fail"
    NO_FULL_SUCCESS = "no full success"
    SURE_SUCCESS = "sure success"
    THREES_PASS = "threes pass"
    ALL_OR_NOTHING = "all or nothing"
    EVERY_DIE_SUCCEEDS = "every die succeeds"
    VERDICT = "verdict"  # made by `pool.verdict`
    # Damage
    SPOILED = "spoiled"
    DAMAGE_DICE = "damage dice"
    IMMUNE = "immune"
    WEAPON = "weapon"  # in place of the weapon's damage
    PER_DIE = "per die"
    BASE = "base"
    PIERCING = "piercing"
    TOTAL = "total"
    NO_ARMOR = "no armor"
    PAST_ARMOR = "past armor"  # every die pierces
    UNPIERCED = "unpierced"  # no die pierces
    REDUCED = "reduced"  # off the total after armor, down to nothing
    NO_FLOOR = "no floor"  # a die can be brought down to nothing
    SHELTER = "shelter"  # an armor point against this blow alone
    ARMOR = "armor"
    MAGICAL_ARMOR = "magical armor"
    # The rest
    KEEP_CRITICAL_DIE = "keep critical die"
    FATIGUE = "fatigue"
    FATIGUE_TIMES = "fatigue times"
    MOVES = "moves"
    ACTIONS = "actions"
    NO_MOVE = "no move"
    NO_ACTION = "no action"
    RANGE = "range"
    HANDS = "hands"
    NOT_A_TARGET = "not a target"
    THE_TARGET = "the target"
