"""Disables each safety check that mutations.toml lists, in turn, and sees that something catches it.

One plugin holds all the mutations, and the variable RCOPT_MUTATION chooses among them.
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

from .compiling import parser_for

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Mutation:
    name: str
    file: str
    # An expression that occurs once in the file, and the value that takes its place.
    check: str
    becomes: str
    # Tests of the suite, or "fuzz" and the generator's options.
    caught_by: str


def load_mutations() -> list[Mutation]:
    tables = tomllib.loads(Path(__file__).with_name("mutations.toml").read_text())
    return [Mutation(name, **table) for name, table in tables.items()]


def plant(mutation: Mutation, plugin_folder: Path) -> None:
    path = plugin_folder / mutation.file
    text = path.read_text()
    pattern = r"\s+".join(map(re.escape, mutation.check.split()))
    if len(re.findall(pattern, text)) != 1:
        sys.exit(f"mutate: the check of '{mutation.name}' does not occur exactly once in {mutation.file}")
    is_chosen = f'strcmp(getenv("RCOPT_MUTATION"), "{mutation.name}") == 0'
    path.write_text(re.sub(pattern, lambda found: f"({is_chosen} ? {mutation.becomes} : bool({found[0]}))", text))


def build_mutant(mutations: list[Mutation], arguments: argparse.Namespace) -> None:
    shutil.rmtree(arguments.work, ignore_errors=True)
    for folder in ("plugin", "models", "scripts"):
        shutil.copytree(ROOT / folder, arguments.work / folder)
    for file in ("Makefile", "VERSION"):
        shutil.copy(ROOT / file, arguments.work)
    for mutation in mutations:
        plant(mutation, arguments.work / "plugin")
    subprocess.run(["make", "-s", "-C", arguments.work, "BUILD=build", f"CXX={shlex.join(arguments.cxx)}",
                    "CXXFLAGS=-O0 -g1"], check=True, env=os.environ | {"MAKEFLAGS": "", "MAKELEVEL": "0"})


def finds_fault(catcher: str, chosen: str, arguments: argparse.Namespace) -> bool:
    build, cxx = arguments.work / "build", shlex.join(arguments.cxx)
    command = [str(ROOT / "testsuite/run"), *catcher.split()]
    if command[1] == "fuzz":
        command = [sys.executable, "-m", *command[1:], "--reduce=0", f"--cxx={cxx}", f"--plugin={build}/rcopt.so",
                   f"--work={build}/fuzz"]
    settings = {"RCOPT_MUTATION": chosen, "BUILD": str(build), "CXX": cxx}
    done = subprocess.run(command, env=os.environ | settings, stdout=subprocess.PIPE, text=True)
    (arguments.work / f"{chosen or 'unmutated'}.log").write_text(done.stdout)
    return "FAIL:" in done.stdout


def main() -> int:
    parser = parser_for("mutate", __doc__)
    parser.add_argument("names", nargs="*", help="only these mutations")
    arguments = parser.parse_args()
    mutations = load_mutations()
    build_mutant(mutations, arguments)
    mutations = [mutation for mutation in mutations if mutation.name in arguments.names or not arguments.names]
    for catcher in sorted({mutation.caught_by for mutation in mutations}):
        if finds_fault(catcher, "", arguments):
            sys.exit(f"mutate: '{catcher}' fails with no mutation; see {arguments.work}/unmutated.log")
    caught = 0
    for mutation in mutations:
        is_caught = finds_fault(mutation.caught_by, mutation.name, arguments)
        print(f"{'caught' if is_caught else 'MISSED'}: {mutation.name}, by {mutation.caught_by}", flush=True)
        caught += is_caught
    print(f"{caught} of {len(mutations)} mutations caught")
    return 0 if caught == len(mutations) else 1


if __name__ == "__main__":
    sys.exit(main())
