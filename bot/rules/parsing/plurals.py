"""English plurals, as far as the names of creatures and weapons need them."""

import re

# The first rule that fits a whole word gives its singulars, the likeliest first.
_RULES = [
    (re.compile(plural), singles)
    for plural, singles in (
        (r"(.*(?:deer|sheep|fish|folk|moose|elk|bison|cattle|undead|samurai|drow))", (r"\1",)),
        (r".*(?:ss|us|is|'s)|.?.s|james|charles|jones|thomas|silas|cyclops|chaos|[aeo]men|carmen", ()),
        (r"(.*)men", (r"\1man",)),
        (r"(.*)people", (r"\1person",)),
        (r"(.*)children", (r"\1child",)),
        (r"(.*)geese", (r"\1goose",)),
        (r"(|dor|field)mice", (r"\1mouse",)),
        (r"(ox)en", (r"\1",)),
        (r"(cyclop)e(s)", (r"\1\2",)),
        (r"(mag|cact|fung|succub|incub|homuncul|octop)i", (r"\1us",)),
        (r"(.*(?:wol|el|dwar|thie|cal|hal|lea|hoo))ves", (r"\1f",)),
        (r"(.*(?:kni|wi))ves", (r"\1fe",)),
        (r"(.*(?:zomb|pix|nix|brown|gen|valkyr|rook|book|mount|coll|kelp|bow|faer)ie)s", (r"\1",)),
        (r"(..+)ies", (r"\1y", r"\1ie")),
        (r"(.*(?:axe|apache|comanche|ouse|muse|fuse|posse))s", (r"\1",)),
        (r"(.*(?:ss|us|x|zz|ch|sh|hero|ado|ito|alo|edo))es", (r"\1", r"\1e")),
        (r"(.*[osz])es", (r"\1e", r"\1")),
        (r"(.*)s", (r"\1",)),
    )
]
_LONGEST_WORD = 30


def singulars(word: str) -> tuple[str, ...]:
    """Return what a lower-case word may be the plural of, the likeliest first, or nothing."""
    if len(word) <= _LONGEST_WORD:
        for plural, singles in _RULES:
            if found := plural.fullmatch(word):
                return tuple(map(found.expand, singles))
    return ()
