"""Set up, build, serve, test and benchmark Strokewise. Needs only Python 3.11+ and Node 20+."""

import argparse
import os
import sys
from pathlib import Path

from tools import DIST
from tools.environment import enter_environment


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Other arguments go to `strokewise serve` (--host, --port), to pytest, or to the benchmarks.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "command", nargs="?", default="build", choices=["build", "serve", "setup", "test", "bench"]
    )
    parser.add_argument("--out", type=Path, default=DIST, help="where `build` puts the site (default: dist/)")
    parser.add_argument(
        "--public-url",
        default=os.environ.get("STROKEWISE_PUBLIC_URL"),
        help="where the site will be published, for share links (default: $STROKEWISE_PUBLIC_URL)",
    )
    args, others = parser.parse_known_args()
    if others and args.command in ("build", "setup"):
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    enter_environment(development=args.command in ("setup", "test", "bench"))

    from tools import commands

    if args.command == "build":
        commands.build(args.out.resolve(), args.public_url)
    elif args.command == "serve":
        commands.serve(args.public_url, others)
    elif args.command == "test":
        commands.test(others)
    elif args.command == "bench":
        commands.bench(others)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Strokewise needs Python 3.11 or later.")
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
