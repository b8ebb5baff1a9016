"""Compares a batch of programs with and without the plugin, and keeps those that differ."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass, field

from .build import RUN_ENVIRONMENT, Builder, BuildFailed
from .grammar import Node
from .reduce import reduce_program

# No generated program depends on the level of optimisation, and this one compiles fastest.
REFERENCE_FLAGS = "-O0"
MESSAGE_LINES = 7


@dataclass(frozen=True)
class Fault:
    seed: int
    description: str


@dataclass
class Verdict:
    agreed: int = 0
    remarks: list[tuple[int, str]] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


def compare(builder: Builder, programs: dict[int, Node], flags: str) -> Verdict:
    expected = builder.run(programs, REFERENCE_FLAGS, with_plugin=False).results
    try:
        found = builder.run(programs, flags, with_plugin=True)
    except BuildFailed as error:
        # The batch's other programs stay unchecked.
        message = "\n".join(str(error).splitlines()[1:MESSAGE_LINES])
        # The name of each function ends in its program's seed.
        named = [int(seed) for seed in re.findall(r"_(\d+)\b", message) if int(seed) in programs]
        return Verdict(faults=[Fault(named[0] if named else min(programs), f"does not compile:\n{message}")])
    faults = [Fault(seed, f"gives {found.results[seed]} with the plugin and {expected[seed]} without")
              for seed in programs if found.results[seed] != expected[seed] or expected[seed].startswith("signal")]
    return Verdict(len(programs) - len(faults), found.remarks, faults)


def fails_alone(builder: Builder, seed: int, program: Node, flags: str) -> bool:
    try:
        return bool(compare(builder, {seed: program}, flags).faults)
    except BuildFailed:
        return False


def keep(builder: Builder, fault: Fault, programs: dict[int, Node], flags: str, reduce: bool) -> str:
    """Writes the failing program, and beside it a script that traces it both ways. Returns a report."""
    program = programs[fault.seed]
    if not reduce:
        programs = {fault.seed: program}
    elif fails_alone(builder, fault.seed, program, flags):
        reduce_program(program, lambda: fails_alone(builder, fault.seed, program, flags))
        programs = {fault.seed: program}
    source = builder.write(f"failure-{fault.seed}", programs)
    lines = ["#!/bin/sh -e", *(f"export {name}={value}" for name, value in RUN_ENVIRONMENT.items())]
    for with_plugin, trace in ((False, f"{source}.plain"), (True, f"{source}.plugin")):
        lines += map(shlex.join, builder.commands(source, flags, with_plugin))
        lines.append(f"{shlex.quote(str(source.with_suffix('')))} --trace >{shlex.quote(trace)}")
    lines.append(f"diff {shlex.join([f'{source}.plain', f'{source}.plugin'])}\n")
    script = source.with_suffix(".sh")
    script.write_text("\n".join(lines))
    script.chmod(0o755)
    return f"{builder.family.name} seed {fault.seed} at {flags} {fault.description}\n  kept as {source}; see {script}"
