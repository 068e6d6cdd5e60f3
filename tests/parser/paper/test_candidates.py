from dataclasses import replace

import pytest

pytest.importorskip("torch")

from discparse.models.paper.maxent import MaxEnt  # noqa: E402
from discparse.parser.paper.arguments import marked_segment  # noqa: E402
from discparse.parser.paper.connectives import Lexicon, find_connectives  # noqa: E402
from discparse.parser.paper.senses import between_sentences  # noqa: E402
from tests.training.paper.corpus import from_trees, story  # noqa: E402

LEXICON = Lexicon([[["if"]], [["then"]], [["if"], ["then"]], [["as", "well"]]])


def test_the_lexicon_matches_whole_entries_in_order():
    assert list(LEXICON.matches(("then", "if", "so", "then", "as"))) == [[0], [1], [1, 3], [3]]


def test_the_longer_of_two_accepted_connectives_stays():
    accepts_all = MaxEnt(["unused"], ["other", "connective"])
    accepts_all.bias.data[1] = 3
    document = from_trees(["(S (IN If) (RB so) (RB then) (VB go) (RB as) (RB well))"])
    found = find_connectives(LEXICON, accepts_all, document).relations
    assert sorted(relation.connective.text for relation in found) == ["If then", "as well"]


def test_the_window_is_two_sentences_with_the_connective_marked():
    document = story()
    words, marked = marked_segment(document, document.relations[3])
    assert " ".join(words) == "Ann ran off to hide . Ann sat and read ."
    assert [words[i] for i in marked] == ["and"]


def test_pairs_of_sentences_keep_to_a_paragraph_and_skip_those_already_related():
    def second_sentences(document):
        return [document.sentence_of(r.arg2.tokens[0]) for r in between_sentences(document)]

    bare = story().with_relations([])
    assert second_sentences(bare) == [1, 3, 4]
    assert second_sentences(replace(bare, paragraphs=())) == [1, 2, 3, 4]
    assert second_sentences(bare.with_relations(story().relations[-1:])) == [1, 3]
