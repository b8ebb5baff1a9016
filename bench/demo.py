"""Builds one Qt program with and without the plugin, and shows the remarks, outputs and speed-up."""

import argparse
import sys
import tempfile
from pathlib import Path

from measure import PROGRAMS, ROOT, BenchError, Build, Program, compile_program, require_same_output, time_in_turn

DEMO = Program(PROGRAMS / "qt6" / "mix_tracks.cc")


def demonstrate(cxx: str, plugin: Path, work: Path) -> None:
    root = f"{ROOT}/"
    binaries = {"plain": work / "plain", "rcopt": work / "rcopt"}
    print(f"Compiling {str(DEMO.path).removeprefix(root)} with -O2, and again with -fplugin={plugin}\n", flush=True)
    compile_program(DEMO, Build(cxx), binaries["plain"])
    flags = (f"-fplugin={plugin.resolve()}", "-fopt-info-optimized")
    for line in compile_program(DEMO, Build(cxx, flags), binaries["rcopt"]).splitlines():
        if " rcopt: " in line:
            print(line.removeprefix(root))
    timings = time_in_turn(binaries, runs=5)
    print()
    for label, timing in timings.items():
        print(f"{label}: {timing.seconds:.3f} s, prints {timing.output.strip()}")
    require_same_output(DEMO, timings)
    print(f"\nSame output, {timings['plain'].seconds / timings['rcopt'].seconds:.1f}x as fast.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cxx", default="g++")
    parser.add_argument("--plugin", type=Path, default="build/rcopt.so")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        try:
            demonstrate(args.cxx, args.plugin, Path(work))
        except BenchError as error:
            sys.exit(f"demo: {error}")


if __name__ == "__main__":
    main()
