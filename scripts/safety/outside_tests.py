"""Compiles GCC's and libstdc++'s own tests with and without the plugin, and runs those that it changes."""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .compiling import measure, parser_for

# Debian's gcc-12-source installs the archive here.
ARCHIVES = Path("/usr/src/gcc-12")
LIBRARY_TESTS = "libstdc++-v3/testsuite"
SUITES = {
    "gcc.c-torture": ("gcc/testsuite/gcc.c-torture/execute", "*.c"),
    "g++.dg": ("gcc/testsuite/g++.dg/torture", "*.C"),
    "shared_ptr": (f"{LIBRARY_TESTS}/20_util/shared_ptr", "*.cc"),
    "weak_ptr": (f"{LIBRARY_TESTS}/20_util/weak_ptr", "*.cc"),
}
OPTIONS = re.compile(r'\{ dg-(?:additional-)?options "([^"]*)" +\}')
LIMIT = ["timeout", "120"]
FAILED = "FAILED"


@dataclass(frozen=True)
class Result:
    verdict: str
    plain_s: float = 0
    plugin_s: float = 0


def unpack(folder: Path) -> None:
    archives = sorted(ARCHIVES.glob("gcc-12*.tar.xz"))
    if not archives:
        sys.exit("outside-tests: GCC's sources are missing. Run 'make deps check-full', or install gcc-12-source.")
    folder.mkdir(parents=True)
    wanted = [f"*/{path}" for path in (*(path for path, _ in SUITES.values()), f"{LIBRARY_TESTS}/util")]
    subprocess.run(["tar", "-xf", archives[0], "-C", folder, "--strip-components=1", "--wildcards", *wanted],
                   check=True)


def judge(test: Path, arguments: argparse.Namespace) -> Result:
    text = test.read_text(errors="replace")
    options = [word for match in OPTIONS.findall(text) for word in match.split() if not word.startswith("-fdump")]
    plain = [*LIMIT, *arguments.cxx, "-O2", "-w", "-pthread", "-frandom-seed=0", "-gno-record-gcc-switches", *options,
             f"-I{arguments.sources / LIBRARY_TESTS / 'util'}", *(["-xc"] if test.suffix == ".c" else []), str(test)]
    commands = (plain, [*plain, f"-fplugin={arguments.plugin}"])
    stem = "-".join(test.relative_to(arguments.sources).parts)
    outputs = [arguments.work / f"{stem}.{side}" for side in ("plain", "plugin")]
    try:
        before, after = (measure([*command, "-c", "-o", str(output)]) for command, output in zip(commands, outputs))
        if not before.succeeded:
            return Result("not compiled by plain GCC")
        if not after.succeeded:
            return Result(FAILED)
        if outputs[0].read_bytes() == outputs[1].read_bytes():
            return Result("identical object", before.cpu_s, after.cpu_s)
        if "dg-do compile" in text or not passes(commands[0], outputs[0]):
            return Result("changed, only compiled")
        return Result("changed and passes" if passes([*commands[1], "-fchecking=2"], outputs[1]) else FAILED)
    finally:
        for output in outputs:
            output.unlink(missing_ok=True)


def passes(command: list[str], program: Path) -> bool:
    return measure([*command, "-o", str(program)]).succeeded and measure([*LIMIT, str(program)]).succeeded


def run_suite(name: str, arguments: argparse.Namespace) -> bool:
    folder, pattern = SUITES[name]
    tests = sorted((arguments.sources / folder).rglob(pattern))[::arguments.every]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(lambda test: judge(test, arguments), tests))
    for test, result in zip(tests, results):
        if result.verdict == FAILED:
            print(f"FAIL: {test}")
        elif result.verdict.startswith("changed") and arguments.verbose:
            print(f"{result.verdict}: {test}")
    verdicts = Counter(result.verdict for result in results)
    print(f"{name}: {len(tests)} tests:", "; ".join(f"{n} {verdict}" for verdict, n in verdicts.most_common()))
    plain_s, plugin_s = sum(result.plain_s for result in results), sum(result.plugin_s for result in results)
    print(f"  the identical objects took {plain_s:.1f} s without the plugin and {plugin_s:.1f} s with it", flush=True)
    return bool(tests) and FAILED not in verdicts


def main() -> int:
    parser = parser_for("outside-tests", __doc__)
    parser.add_argument("--suite", action="append", choices=SUITES, help="only this one; may be repeated")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth test")
    parser.add_argument("--sources", type=Path, help="GCC's sources, if they are unpacked already")
    parser.add_argument("--verbose", action="store_true", help="name the tests whose object changed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    arguments.sources = (arguments.sources or arguments.work / "sources").resolve()
    if not arguments.sources.exists():
        unpack(arguments.sources)
    arguments.work.mkdir(parents=True, exist_ok=True)
    return 0 if all([run_suite(name, arguments) for name in arguments.suite or SUITES]) else 1


if __name__ == "__main__":
    sys.exit(main())
