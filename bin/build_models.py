#!/usr/bin/env python3
"""Rebuilds the shipped models, with their cards.

    python bin/build_models.py DATA WORK [accurate] [default]

DATA holds `gum/`, a GUM checkout, and `unlabelled/`. WORK keeps the checkpoints, so the same
command goes on after an interruption.
"""

import argparse
import hashlib
import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from discparse.corpora.convert import convert
from discparse.models.ensemble import Ensemble
from discparse.models.folder import SHIPPED, open_model
from discparse.models.network import Network
from discparse.training import distil, labelling, unlabelled
from discparse.training.card import CARD, TERMS, write_card
from discparse.training.course import read_course
from discparse.training.finish import write_model
from discparse.training.presets import PRESETS
from discparse.training.train import fit

SEED = 1
# Each adapter's seed, and how it differs from the `accurate` preset.
ADAPTERS: dict[str, tuple[int, dict[str, Any]]] = {
    "base-1": (1, {"epochs": 5}),
    "base-2": (2, {"epochs": 4}),
    "large": (1, {
        "base": "FacebookAI/roberta-large", "revision": "722cf37b1afa9454edce342e7895e588b6ff1d59",
        "layers": 21, "frozen": 9, "rank": 16, "dropout": 0.05, "rate": 5e-4, "epochs": 4,
    }),
}  # fmt: skip
ACCURATE = ("large", "base-2")  # the best pair on dev; a third would not fit in 25 MB
TEACHER = ("base-1", "base-2")  # the large one would make labelling twice as slow
WARM_UP_EPOCHS = 3  # on the gold labels alone, before distillation
TAUGHT_TOKENS = 1_300_000
DISTILLATION: dict[str, Any] = {
    "epochs": 3,
    "rate": 4e-4,
    "head_rate": 3.5e-4,
    "window": 222,
    "overlap": 20,
}
WIDTH = 768  # of the student's feed-forward layers; MiniLM's own is 1536


def adapter(name: str, work: Path) -> Network:
    seed, changes = ADAPTERS[name]
    course = read_course(work / "gdtb", replace(PRESETS["accurate"], **changes), seed)
    return fit(course, work / f"{name}.checkpoint")


def build_accurate(data: Path, work: Path) -> None:
    course = read_course(work / "gdtb", PRESETS["accurate"], SEED)
    networks = [adapter(name, work) for name in ACCURATE]
    (SHIPPED / "accurate" / CARD).unlink(missing_ok=True)
    write_model(networks, course, SHIPPED / "accurate", TERMS)


def build_default(data: Path, work: Path) -> None:
    course = read_course(work / "gdtb", replace(PRESETS["default"], epochs=WARM_UP_EPOCHS), SEED)
    student = fit(course, work / "warm-up.checkpoint")
    teacher, stored = Ensemble([adapter(name, work) for name in TEACHER]).eval(), work / "teacher"
    teacher.restore({name: weight.half() for name, weight in teacher.learned().items()})
    teacher.save(stored)
    cache = work / f"taught-{hashlib.sha256(stored.read_bytes()).hexdigest()[:12]}"
    subwords = read_course(work / "gdtb", PRESETS["accurate"], SEED).subwords
    texts = unlabelled.sample(data / "unlabelled", TAUGHT_TOKENS)
    taught = labelling.label(teacher, subwords, course.labels, course.train + texts, cache)
    course = replace(course, preset=replace(course.preset, **DISTILLATION))
    distil.distil(student, teacher, course, taught, WIDTH, work / "default.checkpoint")
    tokens = sum(len(text.words) for text in texts)
    recipe = {
        "teacher": "two roberta-base adapters",
        "model_labelled_tokens": tokens,
        "width": WIDTH,
        **DISTILLATION,
    }
    (SHIPPED / "default" / CARD).unlink(missing_ok=True)
    write_model([student], course, SHIPPED / "default", TERMS | {"distilled": recipe})


def main() -> None:
    builders = {"accurate": build_accurate, "default": build_default}
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("data", type=Path)
    options.add_argument("work", type=Path)
    options.add_argument("models", nargs="*", help="accurate, default, or both if none is named")
    given = options.parse_args()
    if unknown := set(given.models) - set(builders):
        options.error(f"no shipped model is called {unknown.pop()}")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("discparse").setLevel(logging.INFO)
    if not (given.work / "gdtb").exists():
        convert(given.data / "gum", given.work / "gdtb")
    for name in given.models or builders:
        builders[name](given.data, given.work)
        write_card(open_model(name), given.work / "gdtb")


if __name__ == "__main__":
    main()
