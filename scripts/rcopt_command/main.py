"""The command line."""

import argparse
import signal
import sys
from pathlib import Path

from . import HOME, UserError, gir, html_report, models, report
from .records import read_build


def run_report(args: argparse.Namespace) -> int:
    remarks = read_build(args.build_dir, args.source_dir)
    if args.html:
        args.html.write_text(html_report.page(remarks), encoding="utf-8", errors="replace")
    if args.json:
        print(report.as_json(remarks))
    elif args.html:
        print(f"Wrote {args.html}: {report.summary(remarks)}")
    else:
        print(report.as_text(remarks, args.top))
    return 0


def run_models(args: argparse.Namespace) -> int:
    if not args.model:
        print(models.list_bundled())
        return 0
    if not args.source:
        raise UserError("give a source file to check the model against: rcopt models MODEL SOURCE")
    return 0 if models.check(args.model, args.source, args.flags, args.compiler, args.plugin) else 1


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number")
    return int(text)


def add_report_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=run_report)
    parser.add_argument("build_dir", type=Path, metavar="BUILD_DIR", help="where the objects are")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write one page with the remarks beside the source")
    parser.add_argument("--json", action="store_true", help="print every remark as JSON")
    parser.add_argument("--top", type=count, default=20, metavar="N",
                        help="print N remarks of each kind (default 20; 0 prints all)")
    parser.add_argument("--source-dir", type=Path, metavar="DIR",
                        help="where the compiler ran, if that is not the objects' folder or one above it")


def add_models_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=run_models)
    parser.usage = "%(prog)s [--compiler COMMAND] [--plugin FILE] [MODEL SOURCE [-- FLAG...]]"
    parser.add_argument("model", nargs="?", type=Path, metavar="MODEL", help="a TOML model")
    parser.add_argument("source", nargs="?", type=Path, metavar="SOURCE", help="a file that uses what it describes")
    parser.add_argument("flags", nargs="*", metavar="FLAG", help="what SOURCE needs to compile, after --")
    parser.add_argument("--compiler", default="gcc", metavar="COMMAND", help="default: gcc")
    parser.add_argument("--plugin", type=Path, metavar="FILE", help="default: the one installed for the compiler")


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rcopt", description="Shows what the rcopt plugin for GCC did.")
    parser.add_argument("--version", action="version", version=f"rcopt {(HOME / 'VERSION').read_text().strip()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    add_report_arguments(commands.add_parser(
        "report", help="list what was optimised in a build, and what was in the way",
        description="Reads the records of a build that was compiled with -fsave-optimization-record."))
    add_models_arguments(commands.add_parser(
        "models", help="list the bundled models, or check yours against a source file",
        description="Lists the bundled models. With MODEL and SOURCE, says which of the model's names match."))
    gir.add_arguments(commands.add_parser(
        "gir", help="write a model for the warnings from a GObject-Introspection file",
        description="Writes an ownership model, for -fplugin-arg-rcopt-warn, from .gir files."))
    return parser


def main() -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    args = command_line().parse_args()
    try:
        return int(args.run(args))
    except (UserError, OSError) as error:
        print(f"rcopt: {error}", file=sys.stderr)
        return 2
