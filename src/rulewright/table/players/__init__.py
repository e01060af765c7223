"""What players and the shared screen may know of a fight.

Each part is built up from a list of what is allowed, and never cut down from the game master's.
"""
