"""Tiny stanza and benepar models, built with those libraries. They are sound but know little."""

import json

TREES = [
    "(ROOT (S (NP (PRP We)) (VP (VBD left) (SBAR (IN because) (S (NP (PRP it)) "
    "(VP (VBD rained))))) (. .)))",
    "(ROOT (S (NP (DT The) (NN dog)) (VP (VBD stayed) (PP (IN at) (NP (NN home)))) (. .)))",
    "(ROOT (S (NP (PRP It)) (VP (VBD slept)) (. .)))",
]


def tagged_sentences():
    from nltk import Tree

    return [Tree.fromstring(tree).pos() for tree in TREES]


def build_stanza(folder):
    """Lay the models out as `stanza.download` does, with a `resources.json` that lists them."""
    kinds = ("tokenize", "pos", "constituency", "pretrain")
    files = {kind: folder / "en" / kind / "tiny.pt" for kind in kinds}
    for file in files.values():
        file.parent.mkdir(parents=True)
    _build_vectors(files["pretrain"])
    _train_tokenizer(folder, files["tokenize"])
    _build_tagger(folder, files["pos"], files["pretrain"])
    _build_parser(files["constituency"], files["pretrain"])
    needs = {"tiny": {"dependencies": [{"model": "pretrain", "package": "tiny"}]}}
    english = {"tokenize": {"tiny": {}}, "pos": needs, "constituency": needs}
    english["packages"] = {"default": dict.fromkeys(kinds[:3], "tiny")}
    (folder / "resources.json").write_text(json.dumps({"en": english}))


def _build_vectors(file):
    import torch
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab

    vocab = PretrainedWordVocab(["we", "it"])
    Pretrain(vocab=vocab, emb=torch.eye(len(vocab))).save(str(file))


def _conllu(folder):
    blocks = [
        "".join(
            f"{i}\t{word}\t_\tX\t{tag}\t_\t{i - 1}\tdep\t_\t_\n"
            for i, (word, tag) in enumerate(sentence, 1)
        )
        for sentence in tagged_sentences()
    ]
    (folder / "train.conllu").write_text("\n".join(blocks) + "\n")
    return str(folder / "train.conllu")


def _train_tokenizer(folder, file):
    """Long enough to learn that a stop ends a sentence."""
    from stanza.models import tokenizer

    text = labels = ""
    for sentence in tagged_sentences():
        words = [word for word, _ in sentence[:-1]]
        text += " ".join(words) + ". "
        labels += "0".join("0" * (len(word) - 1) + "1" for word in words) + "20"
    (folder / "train.txt").write_text(text.strip())
    (folder / "train.labels").write_text(labels[:-1])
    (folder / "mwt.json").write_text("[]")
    tokenizer.main(
        [
            *("--txt_file", str(folder / "train.txt"), "--dev_txt_file", str(folder / "train.txt")),
            *("--label_file", str(folder / "train.labels")),
            *("--dev_label_file", str(folder / "train.labels")),
            *("--dev_conll_gold", _conllu(folder), "--mwt_json_file", str(folder / "mwt.json")),
            *("--conll_file", str(folder / "predicted.conllu")),
            *("--save_dir", str(file.parent), "--save_name", file.name),
            *("--lang", "en", "--shorthand", "en_tiny", "--cpu", "--seed", "1"),
            *("--steps", "80", "--eval_steps", "80", "--batch_size", "3", "--lr0", "0.02"),
            *("--emb_dim", "8", "--hidden_dim", "16", "--max_seqlen", "100", "--dropout", "0"),
            *("--unit_dropout", "0", "--tok_noise", "0", "--sent_drop_prob", "0"),
        ]
    )


def _build_tagger(folder, file, vectors):
    from stanza.models import tagger

    data = _conllu(folder)
    sizes = "hidden_dim char_hidden_dim deep_biaff_hidden_dim composite_deep_biaff_hidden_dim "
    sizes += "word_emb_dim char_emb_dim tag_emb_dim transformed_dim"
    tagger.main(
        [
            *("--train_file", data, "--eval_file", data, "--wordvec_pretrain_file", str(vectors)),
            *("--save_dir", str(file.parent), "--save_name", file.name),
            *("--lang", "en", "--shorthand", "en_tiny", "--cpu", "--num_layers", "1"),
            *("--max_steps", "2", "--eval_interval", "2"),
            *(part for size in sizes.split() for part in (f"--{size}", "8")),
        ]
    )


def _build_parser(file, vectors):
    from stanza.models import constituency_parser
    from stanza.models.common.foundation_cache import FoundationCache
    from stanza.models.constituency import parser_training, tree_reader

    args = constituency_parser.parse_args(
        [
            *("--wordvec_pretrain_file", str(vectors), "--save_dir", str(file.parent)),
            *("--shorthand", "en_tiny", "--cpu", "--no_multistage", "--no_retag"),
            *("--hidden_size", "16", "--retag_method", "xpos"),
        ]
    )
    trees = tree_reader.read_trees("\n".join(TREES))
    trainer = parser_training.build_trainer(args, trees, trees, [], FoundationCache(), None)[0]
    trainer.save(str(file), save_optimizer=False)


def build_benepar(folder, max_subwords=64):
    """A release folder with random weights. Its encoder is a T5, as `benepar_en3`'s is."""
    import torch
    import transformers
    from benepar import decode_chart, nkutil, parse_chart
    from nltk import Tree
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    torch.manual_seed(0)
    pieces = ["<pad>", "</s>", "<unk>", "▁", *map(chr, range(33, 127))]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=2))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="$A </s>", special_tokens=[("</s>", 1)]
    )
    transformers.T5TokenizerFast(
        tokenizer_object=tokenizer, extra_ids=0, model_max_length=max_subwords
    ).save_pretrained(folder)
    config = transformers.T5Config(
        vocab_size=len(pieces), d_model=16, d_kv=8, d_ff=16, num_layers=1, num_heads=2
    )
    config.save_pretrained(folder)
    settings = nkutil.HParams(
        use_chars_lstm=False, use_pretrained=True, pretrained_model="t5-small", use_encoder=True,
        d_model=16, num_layers=1, num_heads=2, d_kv=8, d_ff=16, encoder_max_len=512,
        morpho_emb_dropout=0.0, attention_dropout=0.0, relu_dropout=0.0, residual_dropout=0.0,
        d_label_hidden=8, d_tag_hidden=8, tag_loss_scale=1.0, predict_tags=True,
        force_root_constituent=True,
    )  # fmt: skip
    tags = sorted({tag for sentence in tagged_sentences() for _, tag in sentence})
    labels = decode_chart.ChartDecoder.build_vocab([Tree.fromstring(tree) for tree in TREES])
    parser = parse_chart.ChartParser(
        {tag: i for i, tag in enumerate(tags)}, labels, None, settings, str(folder)
    )
    config.benepar = parser.config
    config.save_pretrained(folder)
    torch.save(parser.state_dict(), folder / "benepar_model.bin")
