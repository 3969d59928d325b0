"""How a fight will go: the table's own rules, played many times over by tactics."""

USUAL_FIGHTS = 2000
