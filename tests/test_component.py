import pickle

import pytest

import discparse

spacy = pytest.importorskip("spacy")

# spaCy makes tokens of the extra spaces and cuts "e-mail" in three, so its indices are not ours.
TEXT = "\n We sent an  e-mail because the phone was broken.\n\nIt worked."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("discparse")  # found through the entry point
    return nlp


def words(doc, span):
    return [doc[i].text for i in span.tokens]


def test_relations_index_spacys_own_tokens(nlp):
    doc = nlp(TEXT)
    relation = doc._.relations[0]
    assert isinstance(relation, discparse.Relation)
    assert words(doc, relation.connective) == ["because"]
    assert words(doc, relation.arg1) == ["We", "sent", "an", "e", "-", "mail"]
    assert doc.char_span(*relation.arg2.chars[0]).text == "the phone was broken"


def test_spacys_sentences_are_used(nlp):
    locations = []
    for second_sentence in (False, True):
        doc = nlp.make_doc("It rained but we stayed outside")
        for token in doc[1:]:
            token.is_sent_start = second_sentence and token.text == "but"
        locations.append(nlp(doc)._.relations[0].location)
    assert locations == ["intra", "inter"]


def test_tokens_follow_a_later_merge(nlp):
    doc = nlp(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[5:8])
    relation = doc._.relations[0]
    assert words(doc, relation.arg1) == ["We", "sent", "an", "e-mail"]
    assert words(doc, relation.connective) == ["because"]


def test_pipe_and_serialisation(nlp):
    texts = [TEXT, "", " \n", "We left because it rained."]
    docs = list(nlp.pipe(texts))
    relations = [doc._.relations for doc in docs]
    assert relations == [nlp(text)._.relations for text in texts]
    assert [bool(own) for own in relations] == [True, False, False, True]
    stored = spacy.tokens.DocBin(store_user_data=True, docs=docs).to_bytes()
    loaded = spacy.tokens.DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert [doc._.relations for doc in loaded] == relations
    copy = pickle.loads(pickle.dumps(nlp.get_pipe("discparse")))
    assert copy(nlp.make_doc(TEXT))._.relations == relations[0]


def test_settings_and_a_saved_pipeline(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("discparse", config={"only": "connectives"})
    nlp.to_disk(tmp_path)
    found = spacy.load(tmp_path)(TEXT)._.relations
    assert [(r.connective.text, r.senses) for r in found] == [("because", ())]
