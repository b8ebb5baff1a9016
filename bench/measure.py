"""Builds the benchmark's programs and times them."""

import math
import os
import re
import resource
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from results import Result

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ROOT / "bench" / "programs"
RUN_LIMIT_S = 60


class BenchError(Exception):
    """A program that does not build, fails, or prints something else than its plain build."""


@dataclass(frozen=True)
class Program:
    """A source file whose first lines give `// pass:`, and optionally `// pkg:` and `// flags:`."""

    path: Path

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{self.path.stem}"

    def header(self, key: str) -> list[str]:
        line = re.search(rf"^// {key}:(.*)$", self.path.read_text(), re.MULTILINE)
        return shlex.split(line[1]) if line else []


@dataclass(frozen=True)
class Build:
    """One way to compile a program: a C++ compiler's command, and flags."""

    cxx: str
    flags: tuple[str, ...] = ()
    by_hand: bool = False

    def driver(self, source: Path) -> list[str]:
        if source.suffix == ".cc":
            return [*shlex.split(self.cxx), "-std=c++17", "-fPIC", "-DQT_NO_DEBUG"]
        c_names = {"clang++": "clang", "g++": "gcc", "c++": "cc"}
        return shlex.split(re.sub(r"(clang|g|c)\+\+(?=[^/ ]*( |$))", lambda name: c_names[name[0]], self.cxx))


@dataclass(frozen=True)
class Timing:
    seconds: float
    output: str


def all_programs() -> list[Program]:
    return [Program(path) for path in sorted(PROGRAMS.glob("*/*")) if path.suffix in (".c", ".cc", ".vala")]


def execute(command: list[str], limit_s: int | None = None) -> subprocess.CompletedProcess[str]:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=limit_s)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BenchError(str(error)) from error
    if done.returncode:
        raise BenchError(f"{shlex.join(command)} exited with {done.returncode}\n{done.stderr}")
    return done


def package_flags(packages: list[str]) -> list[str]:
    if not packages:
        return []
    flags = shlex.split(execute(["pkg-config", "--cflags", "--libs", *packages]).stdout)
    return flags + [f"-Wl,-rpath,{flag[2:]}" for flag in flags if flag.startswith("-L")]


def compile_program(program: Program, build: Build, binary: Path) -> str:
    """Returns what the compiler printed."""
    source, packages = program.path, program.header("pkg")
    flags = ["-O2", "-DNDEBUG", "-pthread", f"-I{ROOT / 'include'}", *build.flags]
    defines = ["-D", "BY_HAND"] if build.by_hand else []
    if source.suffix == ".vala":
        generated = binary.with_suffix(".vala-c")
        execute(["valac", "-C", "-q", "-b", str(source.parent), "-d", str(generated), *defines,
                 *(f"--pkg={name}" for name in packages), str(source)])
        source = generated / f"{source.stem}.c"
        flags += ["-w", "-Wno-incompatible-pointer-types"]
    return execute([*build.driver(source), *flags, *defines, str(source), "-o", str(binary),
                    *package_flags(packages), *program.header("flags"), "-lm"]).stderr


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_in_turn(binaries: dict[str, Path], runs: int) -> dict[str, Timing]:
    """Returns each binary's fastest run. Taking turns spreads the machine's noise over all of them."""
    best = {label: Timing(math.inf, "") for label in binaries}
    for _ in range(runs):
        for label, binary in binaries.items():
            start = children_cpu_seconds()
            output = execute([str(binary)], RUN_LIMIT_S).stdout
            best[label] = Timing(min(best[label].seconds, children_cpu_seconds() - start), output)
    return best


def require_same_output(program: Program, timings: dict[str, Timing]) -> None:
    for label, timing in timings.items():
        if timing.output != timings["plain"].output:
            raise BenchError(f"{program.name}: the {label} build prints something else than the plain build")


def measure(program: Program, builds: dict[str, Build], runs: int) -> Result:
    with tempfile.TemporaryDirectory() as work:
        binaries = {label: Path(work, str(index)) for index, label in enumerate(builds)}
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda label: compile_program(program, builds[label], binaries[label]), builds))
        timings = time_in_turn(binaries, runs)
    # Another compiler may evaluate arguments in another order, and so draw other random numbers.
    require_same_output(program, {label: timings[label] for label, build in builds.items()
                                  if build.cxx == builds["plain"].cxx})
    return Result(program.name, "".join(program.header("pass")), {label: timings[label].seconds for label in timings})
