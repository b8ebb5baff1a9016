"""Compiles a batch of programs as one translation unit, and runs each in a process of its own."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .families import RUNTIME, Family
from .grammar import Node, lay_out

COMPILE_LIMIT_S = 600
REMARK = re.compile(r"^seed-(\d+):.* optimized: +rcopt: (.*)$", re.MULTILINE)
# With these, every object comes from malloc, where the driver counts and poisons it.
RUN_ENVIRONMENT = {"G_SLICE": "always-malloc", "PYTHONMALLOC": "malloc", "PYTHONHASHSEED": "0", "QT_HASH_SEED": "0"}


class BuildFailed(Exception):
    """Holds the command, and on the following lines what it printed."""


@dataclass(frozen=True)
class Toolchain:
    cxx: str
    plugin: Path
    flags: str

    def command(self, is_cxx: bool) -> list[str]:
        return [*shlex.split(self.cxx), *shlex.split(self.flags), "-pthread", "-w", "-DNDEBUG", "-isystem", str(RUNTIME),
                *(["-std=c++17", "-fPIC", "-DQT_NO_DEBUG"] if is_cxx else ["-xc"])]


@dataclass(frozen=True)
class Outcome:
    # By seed: the hash of what the program did, or how it died.
    results: dict[int, str]
    remarks: list[tuple[int, str]]


@cache
def package_flags(packages: str, which: str) -> list[str]:
    if not packages:
        return []
    flags = subprocess.run(["pkg-config", which, *packages.split()], check=True, text=True, stdout=subprocess.PIPE)
    words = shlex.split(flags.stdout)
    return words + [f"-Wl,-rpath,{word[2:]}" for word in words if word.startswith("-L")]


def compile_with(command: list[str]) -> None:
    try:
        done = subprocess.run(command, text=True, capture_output=True, timeout=COMPILE_LIMIT_S)
    except subprocess.TimeoutExpired as error:
        raise BuildFailed(f"{shlex.join(command)}\ntook over {COMPILE_LIMIT_S} s") from error
    if done.returncode != 0:
        raise BuildFailed(f"{shlex.join(command)}\n{done.stderr}")


def source_of(family: Family, programs: dict[int, Node]) -> str:
    lines = [f'#include "{Path(family.support).stem}.h"']
    for seed, program in programs.items():
        text = f"namespace seed_{seed} {{ {program.text()} }}" if family.is_cxx else program.text()
        lines += [f'#line 1 "seed-{seed}"', lay_out(text)]
    table = (f"{{{seed}, {f'seed_{seed}::' if family.is_cxx else ''}run_{seed}}}," for seed in programs)
    return "\n".join([*lines, "const struct program programs[] = {", *table, "{0, 0}};\n"])


class Builder:
    """Builds the programs of one family in FOLDER, which first gets the objects that they all link."""

    def __init__(self, tools: Toolchain, family: Family, folder: Path) -> None:
        self.tools = tools
        self.family = family
        self.folder = folder
        self.compiler = tools.command(family.is_cxx) + package_flags(family.packages, "--cflags")
        folder.mkdir(parents=True, exist_ok=True)
        compile_with([*tools.command(False), "-c", str(RUNTIME / "driver.c"), "-o", str(folder / "driver.o")])
        compile_with([*self.compiler, "-c", str(RUNTIME / family.support), "-o", str(folder / "support.o")])

    def commands(self, source: Path, flags: str, with_plugin: bool) -> list[list[str]]:
        # The limit on growth would stop the inlining that each program gets in a file of its own.
        options = [*flags.split(), "--param=inline-unit-growth=1000"]
        if with_plugin:
            options = [f"-fplugin={self.tools.plugin}", *options, f"-fopt-info-optimized={source.with_suffix('.txt')}"]
        else:
            options = [option for option in options if not option.startswith("-fplugin")]
        objects = [str(source.with_suffix(".o")), str(self.folder / "driver.o"), str(self.folder / "support.o")]
        libraries = [*package_flags(self.family.packages, "--libs"), *self.family.flags.split(), "-lm"]
        return [[*self.compiler, *options, "-c", str(source), "-o", objects[0]],
                [*self.tools.command(True), *options, *objects, *libraries, "-o", str(source.with_suffix(""))]]

    def write(self, name: str, programs: dict[int, Node]) -> Path:
        source = self.folder / f"{name}{Path(self.family.support).suffix}"
        source.write_text(source_of(self.family, programs))
        return source

    def run(self, programs: dict[int, Node], flags: str, with_plugin: bool) -> Outcome:
        source = self.write(f"batch-{min(programs)}", programs)
        try:
            for command in self.commands(source, flags, with_plugin):
                compile_with(command)
            printed = subprocess.run([source.with_suffix("")], env=os.environ | RUN_ENVIRONMENT, check=True, text=True,
                                     stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout
            log = source.with_suffix(".txt")
            remarks = REMARK.findall(log.read_text()) if log.exists() else []
        finally:
            for suffix in ("", ".o", ".txt", source.suffix):
                source.with_suffix(suffix).unlink(missing_ok=True)
        return Outcome({int(seed): result for seed, result in (line.split(" ", 1) for line in printed.splitlines())},
                       [(int(seed), text) for seed, text in remarks])
