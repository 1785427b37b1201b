"""The command line. Each command is a module here with `add_arguments(parser)` and `run(args)`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from strokewise.ink import InkError

COMMANDS = {
    "serve": "serve the page",
    "divide": "class each stroke as text or shape",
    "recognise": "divide, then find shapes, connectors and labels",
    "read": "read each page as handwriting",
    "convert": "convert ink to another format",
    "export": "export the tidy diagram",
    "train": "train a model on labelled ink",
    "features": "write the thesis's features as CSV",
    "evaluate": "measure errors on labelled ink",
}
EXTRA_OF_MODULE = {"sklearn": "train", "torch": "networks"}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="strokewise", description="Tell writing from drawing in pen ink.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    try:
        for name, summary in COMMANDS.items():
            command = commands.add_parser(
                name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
            )
            # Only the chosen command is imported, so that none waits for another's libraries.
            if arguments[:1] == [name]:
                module = import_module(f"strokewise.cli.{name}")
                command.set_defaults(run=module.run, arguments=arguments)
                module.add_arguments(command)
        args = parser.parse_args(arguments)
        args.run(args)
    except InkError as error:
        return _fail(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would try to write the rest at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except ModuleNotFoundError as error:
        if error.name not in EXTRA_OF_MODULE:
            raise
        return _fail(f'this needs {error.name}: in a clone, pip install ".[{EXTRA_OF_MODULE[error.name]}]"')
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(message: str) -> int:
    print(f"strokewise: {message}", file=sys.stderr)
    return 1
