import json
import zipfile

from discparse.training.unlabelled import sample


def test_tagged_text_gets_its_spacing_back_and_the_wall_street_journal_is_left_out(tmp_path):
    with zipfile.ZipFile(tmp_path / "tagged.zip", "w") as archive:
        archive.writestr("brown/ca01", "Who/wps left/vbd ?/. ?/.\n" * 20)
        archive.writestr("masc/blog.txt", "Ann_NNP ’_POS s_POS cat_NN ran_VBD ._.\n" * 20)
        archive.writestr("masc/wsj_0001.txt", "Shares_NNS fell_VBD ._.\n" * 20)
    assert {document.text for document in sample(tmp_path, 10_000)} == {
        " ".join(["Who left?"] * 20),
        " ".join(["Ann’s cat ran."] * 20),
    }


def test_a_smaller_sample_is_the_start_of_a_larger(tmp_path):
    lines = (json.dumps({"id": i, "text": f"word{i} " * 50}) for i in range(20))
    (tmp_path / "texts.jsonl").write_text("\n".join(lines))
    assert sample(tmp_path, 200) == sample(tmp_path, 10_000)[:4]
