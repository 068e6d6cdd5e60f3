import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import NaiveBayesClassifier

from discparse.models import bayes

FEATURES = st.fixed_dictionaries({"rule": st.booleans(), "word": st.sampled_from("abcd")})


@given(st.lists(st.tuples(FEATURES, st.booleans()), min_size=1, max_size=20), FEATURES)
def test_the_stored_table_gives_nltks_probabilities(examples, asked):
    examples = [*examples, (examples[0][0], not examples[0][1])]
    table = json.loads(json.dumps(bayes.fit(examples)))
    expected = NaiveBayesClassifier.train(examples).prob_classify(asked).prob(True)
    assert bayes.probability(table, asked) == pytest.approx(expected)


def test_data_with_one_answer_always_gives_it():
    assert bayes.probability(bayes.fit([({"rule": True}, False)]), {"rule": True}) == 0


def test_commonest_rules_break_ties_by_spelling():
    assert bayes.commonest([{"c", "b"}, {"c", "a"}], 2) == ["c", "a"]
