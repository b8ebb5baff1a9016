"""Reads the plugin's remarks from GCC's optimisation records, and merges them across files."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import UserError

KINDS = {"success": "optimized", "failure": "missed"}
MESSAGE = re.compile(r"\s*rcopt: (.*?)(?: \(loop depth (\d+)\))?\s*", re.DOTALL)
MEASURED_QUALITIES = ("precise", "adjusted", "afdo")


@dataclass
class Remark:
    kind: str
    file: str
    line: int
    message: str
    loop_depth: int
    count: int | None  # How often the code ran, if the build used a profile.
    copies: int = 1  # Inlining, templates and headers repeat a remark.

    def absorb(self, other: "Remark") -> None:
        self.copies += 1
        self.loop_depth = max(self.loop_depth, other.loop_depth)
        if other.count is not None:
            self.count = (self.count or 0) + other.count


def find_source(name: str, record_file: Path, source_dir: Path | None) -> str:
    """A record does not say where the compiler ran. Build systems run it at or above the object."""
    for folder in [source_dir] if source_dir else record_file.resolve().parents:
        if (folder / name).is_file():
            return str((folder / name).resolve())
    return name


def message_text(record: dict[str, Any]) -> str:
    return "".join(item for item in record["message"] if isinstance(item, str))


def measured_count(record: dict[str, Any]) -> int | None:
    count = record.get("count", {})
    return int(count["value"]) if count.get("quality") in MEASURED_QUALITIES else None


def remarks_in(records: list[dict[str, Any]]) -> Iterator[Remark]:
    for record in records:
        yield from remarks_in(record.get("children", []))
        if record["kind"] in KINDS and (message := MESSAGE.fullmatch(message_text(record))):
            where = record.get("location", {"file": "(no file)", "line": 0})
            yield Remark(KINDS[record["kind"]], str(where["file"]), int(where["line"]), message[1],
                         int(message[2] or 0), measured_count(record))


def read_record_file(path: Path) -> list[Remark]:
    try:
        with gzip.open(path, "rt", encoding="utf-8", errors="replace") as text:
            _header, _passes, records = json.load(text, strict=False)
        return list(remarks_in(records))
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(f"{path}: not an optimisation record ({error}); delete it and build again") from error


def read_build(build_dir: Path, source_dir: Path | None) -> list[Remark]:
    """Returns the remarks, hottest first: by profile count, then by loop depth."""
    if not build_dir.is_dir():
        raise UserError(f"{build_dir}: not a folder")
    paths = sorted(build_dir.rglob("*.opt-record.json.gz"))
    if not paths:
        raise UserError(f"{build_dir}: no optimisation records; compile again with -fsave-optimization-record")
    merged: dict[tuple[str, str, int, str], Remark] = {}
    for path in paths:
        for remark in read_record_file(path):
            remark.file = find_source(remark.file, path, source_dir)
            first = merged.setdefault((remark.kind, remark.file, remark.line, remark.message), remark)
            if first is not remark:
                first.absorb(remark)
    return sorted(merged.values(), key=lambda each: (-(each.count or 0), -each.loop_depth, each.file, each.line))
