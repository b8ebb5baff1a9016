"""Writes the benchmark's results between the markers in the README and the manual."""

import os
import re
import shlex
from pathlib import Path

import chart
from measure import ROOT, Build, Program, execute, measure
from results import Result, program_table, speed_up, summary_table

CHART = "docs/speed-up.svg"
EXAMPLE = Program(ROOT / "docs" / "examples" / "ledger.cc")


def processor() -> str:
    name = re.search(r"^model name\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return name[1] if name else os.uname().machine


def rewrite(page: str, marker: str, *paragraphs: str) -> None:
    start, end = f"<!-- make bench: {marker} -->", "<!-- end -->"
    before, rest = (ROOT / page).read_text().split(start)
    (ROOT / page).write_text(before + "\n\n".join([start, *paragraphs, end]) + rest.partition(end)[2])


def publish(results: list[Result], builds: dict[str, Build], runs: int) -> None:
    plain = builds["plain"]
    compiler = f"GCC {execute([*shlex.split(plain.cxx), '-dumpfullversion']).stdout.strip()} {' '.join(plain.flags)}"
    title = f"Speed-up over {compiler}: geometric mean of each library's kernels"
    (ROOT / CHART).write_text(chart.draw(results, title))
    rewrite("README.md", "headline",
            f"{len(results)} kernels run **{speed_up(results, 'rcopt'):.1f}x** as fast as with plain {compiler}, "
            f"and {speed_up(results, 'by hand'):.1f}x when tuned by hand.",
            f"![The speed-up of each library's kernels, with rcopt and by hand]({CHART})")
    rewrite("docs/performance.md", "kernels",
            f"Plain is {compiler} on {processor()}. Each time is the CPU time of the fastest of {runs} runs.",
            summary_table(results), program_table(results))
    example = measure(EXAMPLE, {label: builds[label] for label in ("plain", "rcopt")}, runs)
    rewrite("docs/performance.md", "example",
            f"It takes {example.seconds['plain']:.3f} s plain and {example.seconds['rcopt']:.3f} s with rcopt: "
            f"{speed_up([example], 'rcopt'):.1f}x as fast.")
