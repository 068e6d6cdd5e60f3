import os

import pytest

import discparse


@pytest.mark.skipif(
    not os.environ.get("DISCPARSE_TEST_HUB"), reason="downloads 1.9 GB; set DISCPARSE_TEST_HUB=1"
)
def test_the_accurate_model_parses():
    (relation,) = discparse.load("accurate")("We left because it rained.").relations
    assert (relation.arg1.text, relation.arg2.text) == ("We left", "it rained")
    assert relation.sense == "Contingency.Cause.Reason"
