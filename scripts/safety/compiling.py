"""What the commands of this folder share: their options, and a compile that is measured."""

from __future__ import annotations

import argparse
import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Usage:
    succeeded: bool
    cpu_s: float
    peak_kb: int


def parser_for(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=name, description=description)
    parser.add_argument("--cxx", type=shlex.split, default="g++")
    parser.add_argument("--plugin", type=lambda path: Path(path).resolve(), default="build/rcopt.so")
    parser.add_argument("--work", type=lambda path: Path(path).resolve(), default=f"build/{name}")
    return parser


def measure(command: list[str]) -> Usage:
    """Runs COMMAND in silence. The figures include its children."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Usage(process.returncode == 0, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
