"""The card of a shipped model, written from its metadata and its measured scores."""

from pathlib import Path

from discparse.models.folder import ModelFolder, write_meta
from discparse.parser.pipeline import load_pipeline
from discparse.scorer import score
from discparse.training.measures import TITLES, headline, without_syntax
from discparse.training.splits import read_split

CARD = "README.md"
TERMS = {"licence": "CC BY-NC-SA 4.0, since some of the training texts are non-commercial"}

_TEMPLATE = """\
# The `{name}` model

{what}

| Base | Revision | Layers used |
|---|---|---|
{bases}

## Data and credit

It learned from the training split of GDTB ({documents} documents, {tokens:,} tokens), without the
Reddit documents. Its thresholds and confidences were tuned on the dev split. It has seen no PDTB.

GDTB (Liu et al. 2024) is the PDTB-3-style layer of the GUM corpus (Zeldes 2017), converted
automatically from layers that GUM's annotators labelled. They are listed at
<https://gucorpling.org/gum/>. The annotations are CC BY 4.0.
{distilled}
## Licence

The weights are under {licence}:
GUM's essays, fiction, letters, podcasts and how-to guides are CC BY-NC-SA. For commercial use,
train on data that you have the right to use.

## Scores

F1 on GDTB, which is not the PDTB, given tokens and sentences. Both arguments must be exact,
punctuation aside, and senses are compared at level 2.

| | {columns} |
|---|{rules}
{rows}

`bin/build_models.py` trained this model from seed {seed}, measured it and wrote this card.
`docs/results.md` has other corpora, and how often each kind of relation is right.
"""
_COLUMNS = {"dev": "Dev", "dev_fp32": "Dev, before int8", "test": "Test"}
_WHAT = {
    "default": "A narrowed MiniLM (Apache 2.0) with light heads, in int8 for ONNX Runtime.",
    "accurate": "An ensemble of adapters for RoBERTa (MIT), each with light heads. The bases are\n"
    "fetched on first use.",
}
_DISTILLED = """
It also learned from {model_labelled_tokens:,} tokens that were model-labelled by
{teacher}:

| Text | Credit | Terms |
|---|---|---|
| OneStopEnglish | Vajjala and Lučić 2018 | CC BY-SA 4.0 |
| UD English EWT | Silveira et al. 2014 | annotations CC BY-SA 4.0 |
| State of the Union addresses | | public domain |
| MASC, without its Wall Street Journal files | Ide et al. | any use |
| Brown | Francis and Kučera | non-commercial |
"""


def write_card(folder: ModelFolder, dataset: Path) -> None:
    """Score the model on test, and record that in its metadata and its card."""
    gold = read_split(dataset, "test")
    predicted = load_pipeline(folder.path)([without_syntax(document) for document in gold])
    scores = folder.meta["scores"] | {"test": headline(score(gold, predicted))}
    meta = write_meta(folder.path, folder.meta | {"scores": scores}, [*folder.meta["files"]]).meta
    card = _TEMPLATE.format(
        name=folder.path.name,
        what=_WHAT[folder.path.name],
        bases="\n".join(
            "| {base} | `{revision}` | {layers} |".format(**e) for e in meta["encoders"]
        ),
        documents=meta["training_data"]["documents"],
        tokens=meta["training_data"]["tokens"],
        distilled=_DISTILLED.format(**meta["distilled"]) if "distilled" in meta else "",
        licence=meta["licence"],
        seed=meta["seed"],
        columns=" | ".join(_COLUMNS[name] for name in scores),
        rules="---|" * len(scores),
        rows="\n".join(
            f"| {title} | {' | '.join(f'{100 * own[key]:.1f}' for own in scores.values())} |"
            for key, title in TITLES.items()
        ),
    )
    (folder.path / CARD).write_text(card, encoding="utf-8")
