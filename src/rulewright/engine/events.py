"""What happened, recorded only while someone is listening."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Event:
    time: int
    rule_id: str
    who: str
    text: str
    aloud: str = ""  # the same for players, where `text` has numbers that they may not know
    is_secret: bool = False  # though it has no such number
