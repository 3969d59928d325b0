"""How big a roll may be."""

MAX_LENGTH = 500
MAX_DICE_IN_TERM = 100
MAX_DICE = 200
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
MAX_NESTING = 10
MAX_EXPLOSIONS = 20  # in the chain that one die starts
MAX_FACES = 20_000  # if every die exploded and was rerolled, since stacked modifiers multiply
MAX_STEPS = 3_000_000  # for exact odds; a step is about one multiplication and addition of weights
