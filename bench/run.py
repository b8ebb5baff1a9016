"""Times each program of bench/programs plain, with the plugin, and tuned by hand."""

import argparse
import sys
from pathlib import Path

from measure import BenchError, Build, Program, all_programs, measure
from publish import publish
from results import program_head, program_row, summary_table


def other_compiler(text: str) -> tuple[str, str]:
    label, _, command = text.partition("=")
    if not command or label in ("plain", "rcopt", "by hand"):
        raise argparse.ArgumentTypeError("expected a new label and a command, as in 'clang 19=clang++-19'")
    return label, command


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the programs whose name holds one of these, or of this pass")
    parser.add_argument("--cxx", default="g++", help="the compiler that the plugin was built for")
    parser.add_argument("--plugin", type=Path, default="build/rcopt.so")
    parser.add_argument("--level", default="2", help="the optimisation level (default 2)")
    parser.add_argument("--runs", type=int, default=5, help="the fastest of this many runs counts (default 5)")
    parser.add_argument("--also", type=other_compiler, action="append", default=[], metavar="LABEL=CXX",
                        help="time another compiler too, without the plugin")
    parser.add_argument("--publish", action="store_true", help="put the results into the README and the manual")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    return args


def chosen_builds(args: argparse.Namespace) -> dict[str, Build]:
    level = f"-O{args.level}"
    return {"plain": Build(args.cxx, (level,)),
            "rcopt": Build(args.cxx, (level, f"-fplugin={args.plugin.resolve()}")),
            "by hand": Build(args.cxx, (level,), by_hand=True),
            **{label: Build(command, (level,)) for label, command in args.also}}


def is_chosen(program: Program, names: list[str]) -> bool:
    return not names or any(name in program.name or name in program.header("pass") for name in names)


def main() -> None:
    args = parse_arguments()
    programs = [program for program in all_programs() if is_chosen(program, args.names)]
    if not programs:
        sys.exit(f"bench: no program matches {' '.join(args.names)}")
    builds, results = chosen_builds(args), []
    print(program_head(list(builds)))
    for program in programs:
        try:
            results.append(measure(program, builds, args.runs))
            print(program_row(results[-1]), flush=True)
        except BenchError as error:
            print(f"bench: {error}", file=sys.stderr)
    if len(results) < len(programs):
        sys.exit(f"bench: {len(programs) - len(results)} of {len(programs)} programs failed")
    print(f"\n{summary_table(results)}")
    if args.publish:
        publish(results, builds, args.runs)


if __name__ == "__main__":
    main()
