"""`discparse run`: the whole parser."""

from pathlib import Path
from typing import Any, Literal

import click

from discparse.batch.job import Job
from discparse.batch.output import is_stream
from discparse.batch.relations import GivenRelations
from discparse.batch.work import Parse
from discparse.cli.batch_options import batch_options, start
from discparse.parser.formats import disrpt
from discparse.parser.formats.files import InputFile
from discparse.parser.formats.inputs import kind_of_file
from discparse.parser.pipeline import Task

_BY_SUFFIX = {".csv": "csv", ".html": "html", ".htm": "html"}


def _probability(_: click.Context, __: click.Parameter, value: float) -> float:
    if not 0 <= value <= 1:  # unlike click.FloatRange, this refuses nan
        raise click.BadParameter(f"{value} is not from 0 to 1")
    return value


# fmt: off
@click.command("run")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("-o", "--output", type=click.Path(path_type=Path),
              help="Write here, not to standard output. A name ending in .gz is gzipped.")
@click.option("--to", type=click.Choice(["jsonl", "csv", "html", "pdtb", "disrpt"]),
              help="The format.  [default: csv or html if -o ends so, else jsonl]")
@click.option("--senses", type=click.Choice(["pdtb3", "conll16"]), default="pdtb3",
              help="conll16 keeps to that shared task's types and senses.  [default: pdtb3]")
@click.option("--only", type=click.Choice(["explicit", "connectives"]),
              help="Find only relations with a connective, or only the connectives.")
@click.option("--min-confidence", type=float, default=0, metavar="X", callback=_probability,
              help="Leave out relations whose confidence is below X, from 0 to 1.")
@click.option("--relations", type=click.Path(exists=True, path_type=Path), metavar="FILE",
              help="Only label the senses of this file's relations: JSON Lines or .rels.")
@batch_options
# fmt: on
def command(
    inputs: tuple[str, ...],
    output: Path | None,
    to: str | None,
    senses: str,
    only: Literal["explicit", "connectives"] | None,
    min_confidence: float,
    relations: Path | None,
    **shared: Any,
) -> None:
    """Find the discourse relations in documents.

    INPUT is a text file, a parses.json, a dataset folder, JSON Lines with "id" and "text", CoNLL-U,
    a DISRPT .tok or .rels file, a folder of such files, or - for standard input. Files may be
    gzipped.

    The exit status is 0 when all is done, 1 if some documents failed, and 2 if none succeeded.

    \b
    Examples:
      discparse run note.txt
      discparse run texts/ -o relations.json --jobs 4 --resume
    """
    if relations is None and len(inputs) == 1 and _is_rels(inputs[0]):
        relations = Path(inputs[0])
        inputs = (str(disrpt.text_beside(relations)),)
    to = to or _BY_SUFFIX.get(Path(str(output).lower().removesuffix(".gz")).suffix, "jsonl")
    if only and relations:
        raise click.UsageError("--only does not apply when the relations are given")
    if to == "pdtb" and is_stream(output):
        raise click.UsageError("--to pdtb writes a folder: name it with -o")
    if to in ("pdtb", "disrpt") and senses != "pdtb3":
        raise click.UsageError(f"--to {to} has PDTB-3 senses: leave out --senses {senses}")
    if to == "disrpt" and shared["shard"]:
        raise click.UsageError("--to disrpt relabels a whole file, so it cannot have --shard")
    given = GivenRelations(relations) if relations else None
    template = _template(inputs, given) if to == "disrpt" else None
    task: Task = "senses" if given else "connectives" if template else only or "all"
    units = bool(given and given.units)
    work = Parse(task=task, units=units, senses=senses, min_confidence=min_confidence, to=to)
    start(Job(inputs=inputs, output=output, work=work, given=given, template=template), **shared)


def _is_rels(path: str) -> bool:
    try:
        return disrpt.is_rels(Path(path))
    except OSError:  # reported when the file is read
        return False


def _template(inputs: tuple[str, ...], given: GivenRelations | None) -> Path:
    """The DISRPT file whose labels are to be replaced."""
    if given and given.units:
        return given.path
    if not given and len(inputs) == 1 and kind_of_file(InputFile(inputs[0], ""), None) == "conllu":
        return Path(inputs[0])
    raise click.UsageError("--to disrpt relabels one .tok, .conllu or .rels file: give it as INPUT")
