"""Finds the head of a connective: "after" in "two weeks after"."""

from functools import lru_cache

HEADS = frozenset(
    """accordingly, additionally, after, afterward, also, alternatively, although, and, as,
    as a result, as an alternative, as if, as long as, as soon as, as though, as well, because,
    before, before and after, besides, but, by comparison, by contrast, by then, consequently,
    conversely, earlier, either or, else, except, finally, for, for example, for instance, further,
    furthermore, hence, however, if, if and when, if then, in addition, in contrast, in fact,
    in other words, in particular, in short, in sum, in the end, in the mean time, in turn, indeed,
    insofar as, instead, later, lest, likewise, meantime, meanwhile, moreover, much as, neither nor,
    nevertheless, next, nonetheless, nor, now that, on the contrary,
    on the one hand on the other hand, on the other hand, once, or, otherwise, overall,
    particularly, plus, previously, rather, regardless, separately, similarly, simultaneously,
    since, so, so that, specifically, still, then, thereafter, thereby, therefore, though, thus,
    till, ultimately, unless, until, upon, when, when and if, whereas, while, yet""".replace(
        "\n    ", " "
    ).split(", ")
)
# Any phrase may come before these: "a day or two before", "in the meantime", "so much as".
_OPEN_HEADS = frozenset(
    {"after", "afterward", "before", "later", "meantime", "meanwhile", "much as", "thereafter"}
)
# Only a modifier may come before the other heads, which keeps "such as" and "but also" whole.
_MODIFIERS = frozenset(
    {
        "almost", "apparently", "at", "back", "especially", "even", "ever", "except", "in", "just",
        "large", "largely", "least", "mainly", "merely", "not", "only", "part", "particularly",
        "partly", "perhaps", "presumably", "primarily", "simply", "typically", "usually",
    }
)  # fmt: skip
# A modifier before one of these makes another connective: "even so", "not only ... but".
_FIXED_HEADS = frozenset({"also", "and", "but", "nor", "or", "so"})
_IRREGULAR = {"if only": (0,), "later on": (0,), "in stark contrast": (0, 2)}


@lru_cache(maxsize=4096)
def head_words(connective: str) -> tuple[int, ...]:
    """Which of a connective's words are its head. One that fits no rule is its own head."""
    words = connective.lower().replace("afterwards", "afterward").split()
    if irregular := _IRREGULAR.get(" ".join(words)):
        return irregular
    for start in range(len(words)):
        head = " ".join(words[start:])
        modified = _MODIFIERS.issuperset(word.rstrip(",") for word in words[:start])
        if head in _OPEN_HEADS or (modified and head in HEADS and head not in _FIXED_HEADS):
            return tuple(range(start, len(words)))
    return tuple(range(len(words)))
