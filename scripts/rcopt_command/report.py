"""The report as text and as JSON."""

import json
from dataclasses import asdict
from pathlib import Path

from .records import Remark

HEADINGS = {"optimized": "Optimised", "missed": "In the way"}
NO_REMARKS = "The records hold no remark of rcopt. Was the plugin on, with -O1 or more, in code that a model describes?"


def of_kind(remarks: list[Remark], kind: str) -> list[Remark]:
    return [remark for remark in remarks if remark.kind == kind]


def short_path(file: str) -> str:
    return str(Path(file).relative_to(Path.cwd())) if Path(file).is_relative_to(Path.cwd()) else file


def heat(remark: Remark) -> str:
    if remark.count is not None:
        return f"count {remark.count:,}"
    return f"loop depth {remark.loop_depth}" if remark.loop_depth else "no loop"


def summary(remarks: list[Remark]) -> str:
    files = len({remark.file for remark in remarks})
    return (f"{len(of_kind(remarks, 'optimized'))} optimised, {len(of_kind(remarks, 'missed'))} missed, "
            f"in {files} {'file' if files == 1 else 'files'}")


def section(heading: str, remarks: list[Remark], top: int) -> list[str]:
    shown = remarks[:top or None]
    width = max(len(heat(remark)) for remark in shown)
    lines = [f"  {heat(remark):{width}}  {short_path(remark.file)}:{remark.line}: {remark.message}" for remark in shown]
    if len(shown) < len(remarks):
        lines.append(f"  and {len(remarks) - len(shown)} more; --top 0 prints all")
    return [f"{heading}:", *lines, ""]


def as_text(remarks: list[Remark], top: int) -> str:
    if not remarks:
        return NO_REMARKS
    lines = []
    for kind, heading in HEADINGS.items():
        if chosen := of_kind(remarks, kind):
            lines += section(heading, chosen, top)
    return "\n".join([*lines, summary(remarks)])


def as_json(remarks: list[Remark]) -> str:
    return json.dumps({"format": 1, "remarks": [asdict(remark) for remark in remarks]}, indent=1)
