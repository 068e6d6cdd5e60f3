import re
from pathlib import Path

import pytest

from discparse.parser import senses


def test_the_hierarchy():
    assert {senses.cut(sense, 1) for sense in senses.PDTB3_SENSES} == {
        "Comparison", "Contingency", "Expansion", "Temporal",
    }  # fmt: skip
    assert len({senses.cut(sense, 2) for sense in senses.PDTB3_SENSES}) == 23
    assert senses.cut("Comparison.Contrast", 3) == "Comparison.Contrast"
    assert senses.cut("EntRel", 1) == "EntRel"


def test_every_label_is_its_own_spelling_in_any_case():
    for label in senses.PDTB3_LABELS:
        assert senses.normalise(label) == senses.normalise(f" {label.upper()} ") == label


@pytest.mark.parametrize(
    ("written", "sense"),
    [
        ("Cmparison.Concession", "Comparison.Concession"),
        ("Expansion.Exception.Arg2-as-except", "Expansion.Exception.Arg2-as-excpt"),
        ("Contingency.Cause.NegResult", "Contingency.Negative-cause.NegResult"),
        ("Q/A", "Hypophora"),
        ("NoRel", None),
        ("Reason", None),
        ("Temporal.Synchrony", None),
        ("", None),
    ],
)
def test_spellings(written, sense):
    assert senses.normalise(written) == sense


def test_the_leaves_reach_every_conll16_sense():
    reached = {senses.to_conll16(sense) for sense in (*senses.PDTB3_SENSES, "EntRel")}
    assert reached == set(senses.CONLL16_SENSES)
    assert len(reached) == 15
    assert all(senses.to_conll16(sense) == sense for sense in reached)


@pytest.mark.parametrize(
    ("sense", "mapped"),
    [
        ("Temporal.Synchronous", "Temporal.Synchrony"),
        ("Contingency.Purpose.Arg2-as-goal", "Contingency.Cause.Result"),
        ("Expansion.Level-of-detail", "Expansion.Restatement"),
        ("contingency.cause+belief.reason+belief", "Contingency.Cause.Reason"),
        ("Contingency.Cause", None),
        ("Expansion", None),
        ("Comparison.Con", None),
        ("Hypophora", None),
    ],
)
def test_a_sense_maps_only_if_all_below_it_agree(sense, mapped):
    assert senses.to_conll16(sense) == mapped


def test_the_manual_shows_the_map_as_it_is():
    from discparse.parser.formats.disrpt_labels import label_of

    page = (Path(__file__).parents[2] / "docs" / "senses.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+\.[^`]+)` \|[^|]+\| `([^`]+)`[^|]*\| (\w+) \|$", page, re.M)
    assert sorted(rows) == [(s, senses.to_conll16(s), label_of(s)) for s in senses.PDTB3_SENSES]
