"""What the descendants of Cairn truly share.

The games look alike and are not: saves, hitting, initiative, magic and growth are each game's own.
Nothing here knows which game is calling, and a rule id is always passed in by the caller.
"""
