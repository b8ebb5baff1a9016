"""Runs a campaign of generated programs, and reports how often each transformation fired."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .build import Builder, BuildFailed, Toolchain
from .compare import Verdict, compare, keep
from .families import FAMILIES, Family

# Batches take these in turn.
FLAG_SETS = ("-O2 -fchecking", "-O2", "-O3", "-O2 -fplugin-arg-rcopt-verify", "-O2 -g", "-O1", "-O2")


@dataclass(frozen=True)
class Batch:
    family: Family
    seeds: range
    flags: str


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="fuzz", description=__doc__)
    parser.add_argument("--programs", type=int, default=10000, help="how many, at least")
    parser.add_argument("--seed", type=int, default=1, help="the first seed of each family")
    parser.add_argument("--family", action="append", choices=FAMILIES, help="only this one; may be repeated")
    parser.add_argument("--optimise", metavar="FLAGS", help="for every batch, in place of the usual rotation")
    parser.add_argument("--reduce", type=int, default=3, metavar="N", help="reduce the first N failures")
    parser.add_argument("--expect", action="append", default=[], metavar="TEXT", help="a remark that must occur")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--cxx", default="g++")
    parser.add_argument("--flags", default="", help="for every compile, with and without the plugin")
    parser.add_argument("--plugin", type=Path, default=Path("build/rcopt.so"))
    parser.add_argument("--work", type=Path, default=Path("build/fuzz"), help="where failing programs are kept")
    return parser.parse_args()


def plan(families: list[Family], programs: int, first_seed: int, flags: str | None) -> list[Batch]:
    """Deals the programs out by share, with the families' batches interleaved."""
    total_share = sum(family.share for family in families)
    batches: list[tuple[float, Batch]] = []
    for family in families:
        count = -(-programs * family.share // total_share)
        seeds = range(first_seed, first_seed + count)
        for turn, start in enumerate(range(0, count, family.batch_size)):
            batch = Batch(family, seeds[start:start + family.batch_size], flags or FLAG_SETS[turn % len(FLAG_SETS)])
            batches.append((start / count, batch))
    return [batch for _, batch in sorted(batches, key=lambda entry: entry[0])]


def kinds_in(remark: str) -> list[str]:
    """The remark's clauses, in the singular and without the names and numbers that vary."""
    general = re.sub(r"\([^)]*\)| if it reaches line .*|'[^']*'|\S*(\d|::)\S*|(?<=check)s|(?<=repeat)s", "", remark)
    return [" ".join(clause.split()) for clause in general.split(";")]


class Campaign:
    def __init__(self, reductions: int) -> None:
        self.reductions_left = reductions
        self.agreed: Counter[str] = Counter()
        self.changed: Counter[str] = Counter()
        self.programs_by_kind: Counter[str] = Counter()
        self.failures = 0

    def run_batch(self, builder: Builder, batch: Batch) -> Verdict:
        programs = {seed: batch.family.derive(seed) for seed in batch.seeds}
        verdict = compare(builder, programs, batch.flags)
        for fault in verdict.faults:
            self.reductions_left -= 1
            print("FAIL:", keep(builder, fault, programs, batch.flags, self.reductions_left >= 0), flush=True)
        return verdict

    def record(self, batch: Batch, verdict: Verdict) -> None:
        self.agreed[batch.family.name] += verdict.agreed
        self.changed[batch.family.name] += len({seed for seed, _ in verdict.remarks})
        fired = {(seed, kind) for seed, text in verdict.remarks for kind in kinds_in(text)}
        self.programs_by_kind.update(kind for _, kind in fired)
        self.failures += len(verdict.faults)

    def report(self, expected: list[str]) -> bool:
        print(f"{'agree':>7} {'changed':>7}  family")
        for name, agreed in self.agreed.items():
            print(f"{agreed:7} {self.changed[name]:7}  {name}")
        print(f"\n{'programs':>15}  transformation")
        for kind, programs in self.programs_by_kind.most_common():
            print(f"{programs:15}  {kind}")
        missing = [text for text in expected if not any(text in kind for kind in self.programs_by_kind)]
        for text in missing:
            print(f"FAIL: no program got the remark '{text}'")
        print(f"\n{self.agreed.total()} programs agree, {self.failures} differ; "
              f"the plugin changed {self.changed.total()}")
        return not self.failures and not missing


def main() -> int:
    arguments = parse_arguments()
    families = [FAMILIES[name] for name in arguments.family or FAMILIES]
    tools = Toolchain(arguments.cxx, arguments.plugin.resolve(), arguments.flags)
    batches = plan(families, arguments.programs, arguments.seed, arguments.optimise)
    campaign = Campaign(arguments.reduce)
    pool = ThreadPoolExecutor(arguments.jobs)
    try:
        made = pool.map(lambda family: Builder(tools, family, arguments.work.resolve() / family.name), families)
        builders = dict(zip(families, made))
        for batch, verdict in zip(batches, pool.map(lambda b: campaign.run_batch(builders[b.family], b), batches)):
            campaign.record(batch, verdict)
    except BuildFailed as error:
        sys.exit(f"fuzz: a build without the plugin failed; does `make deps fuzz` help?\n{error}")
    except KeyboardInterrupt:
        print("Interrupted; these batches had finished.")
    finally:
        pool.shutdown(cancel_futures=True)
    return 0 if campaign.report(arguments.expect) else 1


if __name__ == "__main__":
    sys.exit(main())
