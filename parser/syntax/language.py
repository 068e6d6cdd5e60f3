"""Notices text that is plainly not English, on which the parser's output means nothing."""

from collections.abc import Sequence

# Common in any English prose, and no common word of a neighbouring language.
_ENGLISH = frozenset(
    """the and to of that it you with for this are were have has had be been not but they she his
    their from by at or which what when because would will can there our your its if we""".split()  # noqa: SIM905
)
# Shared with Dutch, German, Scandinavian or Slavic languages: no evidence either way.
_SHARED = frozenset({"to", "of", "for", "at", "by", "we", "had", "has", "will"})
_SAMPLE = 2000


def plainly_not_english(words: Sequence[str]) -> bool:
    """True for another script, or for a dozen words or more with almost no English among them."""
    step = max(len(words) // _SAMPLE, 1)
    sample = [word for word in words[::step] if word[:1].isalpha()]
    letters = "".join(sample)
    if len(letters) >= 10 and 2 * sum(letter > "\u036f" for letter in letters) > len(letters):
        return True
    english = [word for word in map(str.lower, sample) if word in _ENGLISH]
    sure = sum(word not in _SHARED for word in english)
    return len(sample) >= 12 and sure < 0.02 * len(sample) and len(english) < 0.1 * len(sample)
