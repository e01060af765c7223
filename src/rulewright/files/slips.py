"""The usual reasons why what someone typed or pasted is not TOML."""

import re

_SLIPS = {
    r"^\s*```": "take out the ``` lines that came with it",
    r"[\u00a0\u202f\u200b\ufeff]": "it has an invisible character from a web page; type it again",
    r"[=\[,]\s*[\u201c\u201d\u201e\u2018]|^[^\"]*\"[^\"]*\u201d": 'use straight quotes: "',
    r"^\s*[\w-]+\s*:": "put = after a key, and not :",
    r"=\s*[+-]?\d+,\d": "write a number with a decimal point, and with no commas",
    r"=\s*[\u2212\u2013]\d": "use a plain hyphen for minus: -",
    r"=\s*(?!true|false)(?i:true|false|yes|no)\s*$": "write true or false, in lower case",
    r"=\s*\"[^\"]*\\": "write / or \\\\ for each \\",
    r"=\s*\[?\s*(\d*[dD]\d|(?!true|false)[^\W\d])": 'put text and dice in quotes, as in "1d6"',
    r"^\s*\[*[\w.-]*([^\W\x00-\x7f]|\w +\w)": "put quotes round a key with spaces or accents",
}


def slip_behind(error: str, text: str) -> str:
    """What to add to the message of a parser, which gives only a place and what it expected."""
    if not (place := re.search(r"at line (\d+)", error)):
        return ""
    line = text.split("\n")[int(place[1]) - 1][:200]
    cure = next((cure for sign, cure in _SLIPS.items() if re.search(sign, line)), None)
    return f"; {cure}" if cure else ""
