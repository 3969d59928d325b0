"""Guard and Control: a remix of Cairn, with saves rolled under, Guard, gambits and panic."""
