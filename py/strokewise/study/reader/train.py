"""`strokewise train --method reader`: learn from everything but flowcharts, then tune with them.

Flowchart labels wait until the end because their few templates recur in every part of that set. Only
a reader that has met none of them can show what new labels get.
"""

import argparse
from dataclasses import asdict
from pathlib import Path

from strokewise.formats import read_pages
from strokewise.ink import InkError, Json, Page
from strokewise.read import Reader
from strokewise.read.alphabet import ALPHABET
from strokewise.read.frames import FEATURES
from strokewise.read.language import learn_language
from strokewise.study.reader.lessons import Syllabus, labels_to_tune_on
from strokewise.study.reader.scores import score

EPOCHS = 48
# Short and gentle, so that the network learns the look of real operators more than the templates.
TUNING_EPOCHS, TUNING_RATE = 2, 2e-4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--epochs", type=int, default=EPOCHS, help="passes over the ink (default: %(default)s)"
    )
    parser.add_argument(
        "--checkpoint",
        type=Path,
        metavar="FILE",
        help="saved each epoch, and resumed from (default: MODEL.checkpoint)",
    )
    parser.add_argument(
        "--measure",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="ink to score before tuning on flowcharts; the model keeps the scores",
    )


def train(pages: list[Page], args: argparse.Namespace) -> Json:
    from strokewise.study.reader.fit import Trainer

    if args.epochs < 1:
        raise InkError(f"--epochs must be at least 1, not {args.epochs}")
    to_measure = {path.name: list(read_pages(path)) for path in args.measure}
    flowcharts = [page for page in pages if page.meta.get("diagram") == "flowchart"]
    syllabus = Syllabus([page for page in pages if page.meta.get("diagram") != "flowchart"], args.seed)
    if not syllabus.real:
        raise InkError(
            'no writing to learn from: the files need text symbols with a "text", outside flowcharts'
        )
    checkpoint = args.checkpoint or Path(f"{args.output}.checkpoint")
    trainer = Trainer(ALPHABET, args.seed, checkpoint, syllabus.fingerprint())
    if trainer.epochs_done > args.epochs:
        raise InkError(f"{checkpoint}: already trained for {trainer.epochs_done} epochs, more than --epochs")
    trainer.fit(syllabus.draw, range(args.epochs))
    model = {
        "method": "reader",
        "features": FEATURES,
        "alphabet": ALPHABET,
        "language": learn_language(example.text for example in syllabus.real),
        "weights": trainer.weights(),
    }
    labels = labels_to_tune_on(flowcharts)
    if labels:
        model["before_tuning"] = {name: asdict(score(Reader(model), ink)) for name, ink in to_measure.items()}
        tuning = range(args.epochs, args.epochs + TUNING_EPOCHS)
        # The checkpoint stays untuned, so that the same command without flowcharts gives that reader.
        trainer.fit(lambda rng: syllabus.draw(rng) + labels, tuning, TUNING_RATE, save=False)
        model["weights"] = trainer.weights()
    return model
