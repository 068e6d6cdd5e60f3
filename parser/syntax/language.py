"""Notices text that is plainly not English, on which the parser's output means nothing."""

import re
from collections.abc import Sequence

# Common in any English prose, and in no neighbouring language.
_ENGLISH_WORDS = """the and that it you with this are were have be been not but they she his their
from or which what when because would can there our your its if about than said my him into"""
# The commonest words of languages in the Latin script, less those that are English too.
_FOREIGN_WORDS = """der das und ist nicht wir ich sie ein eine weil zu mit den dem es war die le la
les des est et que qui nous une pas dans mais il de el los las y en un una por porque pero se con
del di che è não uma os em het een niet dat och att är og ikke på się nie że na je ve bir ja"""
_ENGLISH, _FOREIGN = frozenset(_ENGLISH_WORDS.split()), frozenset(_FOREIGN_WORDS.split())
_OTHER_SCRIPT = re.compile("[^\0-\u036f]")
_SAMPLE = 2000


def plainly_not_english(words: Sequence[str]) -> bool:
    """True for another script, and for a fair stretch of text with almost no common English."""
    step = max(len(words) // _SAMPLE, 1)
    sample = [word.lower() for word in words[::step] if word[:1].isalpha()]
    letters = "".join(sample)
    if len(letters) >= 10 and 2 * len(_OTHER_SCRIPT.findall(letters)) > len(letters):
        return True
    if sum(word in _ENGLISH for word in sample) >= 0.03 * len(sample):
        return False
    # A headline or two can do without any of the common words.
    return len(set(sample)) >= 40 or len(_FOREIGN.intersection(sample)) >= 3
