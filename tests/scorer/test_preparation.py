import gc
from dataclasses import replace

import pytest

from discparse.models.errors import InputError
from discparse.parser.document import Document, Sentence
from discparse.parser.formats.conll import relation_to_json
from discparse.parser.formats.dataset import write_dataset
from discparse.parser.formats.text import document_from_text
from discparse.parser.relation import Span
from discparse.scorer import Counts, align, score
from tests.scorer.samples import CONJUNCTION, DETAIL, rain, relation, warned, within, write

A, B = (0, 1), (3, 4)
DOUBT = "could not tell"


def tokenised(text, *words):
    offsets, at = [], 0
    for word in words:
        at = text.index(word, at)
        offsets.append((at, at := at + len(word)))
    sentences = (Sentence(0, len(words)),)
    return Document(id="d", text=text, words=words, offsets=tuple(offsets), sentences=sentences)


@pytest.fixture
def document():
    return replace(rain(), sentences=(Sentence(0, 7),))


@pytest.mark.parametrize("swap", [False, True])
def test_punctuation_is_learnt_from_the_text_of_either_side(document, swap):
    sides = [within(document, [0, 1, 2], [4, 5, 6])], [relation([0, 1], [4, 5])]
    scores = score(*(sides[::-1] if swap else sides))
    assert (scores.f1, scores.warnings) == (1, ())
    assert score(*sides, strict_punctuation=True).f1 == 0


def test_punctuation_is_learnt_from_the_gold_form(document, tmp_path):
    gold = write(tmp_path / "gold.json", [within(document, [0, 1, 2], [4, 5, 6])], document)
    scores = score(gold, [relation([0, 1], [4, 5])])
    assert (scores.f1, scores.warnings, list(scores.by["location"])) == (1, (), ["within"])


def test_punctuation_is_learnt_from_the_parses(document, tmp_path):
    gold, pred = [within(document, [0, 1], [4, 5])], [relation([0, 1, 2], [4, 5, 6])]
    without = score(gold, pred)
    assert without.f1 == 0 and warned(without, DOUBT)
    assert "punctuation:partly-ignored" in without.signature
    write_dataset([document.with_relations(gold)], tmp_path)
    for scores in (
        score(tmp_path, pred),
        score(gold, pred, parses=tmp_path / "parses.json"),
        score(gold, pred, parses=[document]),
        score([document.with_relations(gold)], pred),
        score(gold, document.with_relations(pred)),
        score(gold, pred, parses=document),
    ):
        assert (scores.f1, scores.warnings) == (1, ())


@pytest.mark.parametrize(
    ("gold", "pred", "same"),
    [
        (range(0, 5), range(0, 4), True),  # a closing quote
        (range(0, 4), [0, 1, 3], False),  # an opening quote inside the span
        ([0, 1, 2, 6], [0, 1, 5, 6], True),  # the edges of each piece
        ([6, 7], [6], False),  # a per cent sign
        ([5], [2], False),  # nothing but punctuation
    ],
)
def test_which_punctuation_is_ignored(gold, pred, same):
    document = document_from_text("d", 'He said "up", 5% more')
    scores = score([relation(gold, [8])], [relation(pred, [8])], parses=[document])
    assert scores.f1 == same


def test_only_the_edges_are_read_when_the_words_cannot_be_counted_out():
    document = tokenised(
        "A well-known fact, so we left.", *["A", "well-known", "fact", ",", "so", "we", "left", "."]
    )
    gold = [within(document, range(4), range(5, 8))]
    assert score(gold, [relation(range(3), [5, 6])]).f1 == 1


def test_parses_of_other_tokens_are_not_used(document):
    gold = [within(document, [0, 1], [4, 5])]
    scores = score(gold, gold, parses=[document_from_text("d", "No.")])
    assert scores.f1 == 1 and warned(scores, "fit neither side")


@pytest.mark.parametrize("standard", ["pdtb3", "conll16"])
def test_different_tokens_are_compared_by_characters(standard, tmp_path):
    text = "We can't go, even if it's dry."
    ours = tokenised(text, "We", "ca", "n't", "go", ",", "even", "if", "it", "'s", "dry", ".")
    theirs = tokenised(text, "We", "can't", "go", ",", "even", "if", "it's", "dry", ".")
    gold = write(tmp_path / "gold.json", [within(ours, range(4), [7, 8, 9], conn=[5, 6])], ours)
    scores = score(gold, [within(theirs, range(3), [6, 7], conn=[5])], standard=standard)
    assert {counts.f1 for counts in scores.figures.values()} == {1}
    assert warned(scores, "compared by characters") and "units:characters" in scores.signature
    with_stop = [within(theirs, range(4), [6, 7, 8], conn=[4])]
    scores = score(gold, with_stop, standard=standard)
    assert (scores.f1, scores.exact["all"]["connective"].f1) == (standard == "pdtb3", 0)


def test_spans_with_only_offsets_are_compared_by_characters(document):
    gold = within(document, [0, 1], [4, 5])
    pred = replace(gold, arg1=Span((), ((0, 7),)), arg2=Span((), ((17, 26),)))
    assert score([gold], [pred]).f1 == 1


def test_the_same_tokens_in_a_shifted_text_are_compared_by_tokens(document):
    shifted = document_from_text("d", "\r\n\r\n" + document.text)
    scores = score(*([within(d, [0, 1], [4, 5])] for d in (document, shifted)))
    assert scores.f1 == 1 and warned(scores, "compared by tokens")


def test_offsets_left_over_from_an_edit_do_not_hide_it(document):
    gold = [within(document, [0, 1], [4, 5]), within(document, [0], [4, 5], CONJUNCTION)]
    pred = [replace(gold[0], arg1=replace(gold[0].arg1, tokens=(0,))), gold[1]]
    assert score(gold, pred).exact["all"]["parser"] == Counts(1, 2, 2)


@pytest.mark.parametrize("standard", ["pdtb3", "conll16"])
@pytest.mark.parametrize("swap", [False, True])
def test_the_two_inventories_are_mapped(standard, swap):
    sides = [relation(A, B, DETAIL)], [relation(A, B, "Expansion.Restatement")]
    scores = score(*(sides[::-1] if swap else sides), standard=standard)
    assert scores.exact["all"]["parser"] == Counts(1, 1, 1)
    assert warned(scores, f"mapped the {'predicted' if swap else 'gold'} ones")
    assert "senses:mapped" in scores.signature


def test_a_coarse_sense_maps_to_what_its_parts_share():
    gold = [relation(A, B, "Contingency.Purpose")]
    pred = [relation(), relation([7], [8], "Temporal.Synchrony")]
    assert score(gold, pred, level=3).exact["all"]["parser"] == Counts(1, 2, 1)


def test_a_stray_conll16_sense_does_not_coarsen_the_others():
    gold = [relation(A, B, DETAIL), relation([6], [7], DETAIL), relation([8], [9], DETAIL)]
    pred = [
        relation(A, B, "Expansion.Restatement"),
        relation([6], [7], "Expansion.Equivalence"),
        gold[2],
    ]
    scores = score(gold, pred)
    assert scores.exact["all"]["parser"].correct == 1 and warned(scores, "'Expansion.Restatement'")


def test_a_mapped_hypophora_is_not_rewarded_under_conll16():
    pred = [relation(A, B, DETAIL), relation([6], [7], "Hypophora", type="Hypophora")]
    scores = score([relation(A, B, "Expansion.Restatement")], pred, standard="conll16")
    assert scores.exact["all"]["parser"] == Counts(1, 1, 1) and warned(scores, "no place for")


def test_documents_on_one_side_only_are_counted_and_named(caplog):
    scores = score([relation(), relation(doc="old")], [relation(), relation(doc="new")])
    assert scores.exact["all"]["parser"] == Counts(1, 2, 2)
    assert scores.to_json()["documents"] == {"count": 3, "gold_only": ["old"], "pred_only": ["new"]}
    assert "(1): old" in caplog.text and "(1): new" in caplog.text


def test_align_logs_the_same_warnings(caplog):
    align([relation(doc="old")], [relation(doc="new")])
    assert "no DocID in common" in caplog.text


def test_a_gold_document_with_no_relations_is_on_both_sides(document):
    scores = score([document], [relation()])
    assert (scores.pred_only, scores.exact["all"]["parser"]) == ((), Counts(0, 1, 0))


def test_a_wrong_kind_of_side_is_refused_and_the_collector_is_back_on():
    with pytest.raises(InputError, match="not int"):
        score([7], [])
    assert gc.isenabled()


def test_a_side_may_be_the_dicts_of_a_files_lines(document):
    document = replace(document, sentences=(Sentence(0, 7),))
    gold = relation_to_json(within(document, [0, 1, 2], [4, 5, 6], conn=[3]), document)
    pred = relation_to_json(relation(A, (4, 5), conn=[3])) | {"ID": "first"}
    assert score([gold], pred).exact["all"]["parser"] == Counts(1, 1, 1)
    assert pred["ID"] == "first"
    with pytest.raises(InputError, match="relation 2: Sense must be a list"):
        score([gold], [pred, pred | {"Sense": "EntRel"}])
