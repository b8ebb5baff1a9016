"""The benchmark's results, and their tables."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import geometric_mean


@dataclass(frozen=True)
class Result:
    program: str
    optimisation: str
    seconds: dict[str, float]  # By the label of the build, "plain" first.

    @property
    def library(self) -> str:
        return self.program.partition("/")[0]


def labels(results: list[Result]) -> list[str]:
    """The builds that are compared with the plain one."""
    return list(results[0].seconds)[1:]


def speed_up(results: list[Result], label: str) -> float:
    return geometric_mean(result.seconds["plain"] / result.seconds[label] for result in results)


def group_by(results: list[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def table_row(name: str, cells: list[str]) -> str:
    return f"| {name:30} | " + " | ".join(f"{cell:>16}" for cell in cells) + " |"


def table_head(name: str, columns: list[str]) -> str:
    return table_row(name, columns) + f"\n|{'-' * 32}|" + f"{'-' * 17}:|" * len(columns)


def program_head(builds: list[str]) -> str:
    return table_head("Program", ["Pass", *builds])


def program_row(result: Result) -> str:
    others = [f"{result.seconds[label]:.3f} s {speed_up([result], label):5.2f}x" for label in labels([result])]
    return table_row(result.program, [result.optimisation, f"{result.seconds['plain']:.3f} s", *others])


def program_table(results: list[Result]) -> str:
    return "\n".join([program_head(list(results[0].seconds)), *map(program_row, results)])


def summary_table(results: list[Result]) -> str:
    groups = {**dict(sorted(group_by(results, lambda result: result.optimisation).items())), "all": results}
    rows = [table_row(name, [str(len(group)), *(f"{speed_up(group, label):.2f}x" for label in labels(results))])
            for name, group in groups.items()]
    return "\n".join([table_head("Speed-up (geometric mean)", ["Programs", *labels(results)]), *rows])
