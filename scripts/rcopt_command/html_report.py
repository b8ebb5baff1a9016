"""The report as one page that needs no other file and runs no script."""

from collections import defaultdict
from html import escape
from pathlib import Path

from .records import Remark
from .report import HEADINGS, NO_REMARKS, heat, of_kind, short_path, summary

CONTEXT_LINES = 5
RANKED_REMARKS = 20


def anchor(files: list[str], file: str, line: int) -> str:
    return f"f{files.index(file)}-{line}"


def ranking(heading: str, remarks: list[Remark], files: list[str]) -> str:
    rows = [f'<tr><td class="heat">{heat(remark)}<td class="place">'
            f'<a href="#{anchor(files, remark.file, remark.line)}">{escape(short_path(remark.file))}:{remark.line}</a>'
            f"<td>{escape(remark.message)}" for remark in remarks[:RANKED_REMARKS]]
    more = f", the first {RANKED_REMARKS} of {len(remarks)}" if len(remarks) > RANKED_REMARKS else ""
    return f'<h2>{heading}{more}</h2><table class="ranking">{"".join(rows)}</table>'


def source_lines(file: str) -> list[str]:
    try:
        return Path(file).read_text(encoding="utf-8-sig", errors="replace").removesuffix("\n").split("\n")
    except OSError:
        return []


def source_row(identifier: str, number: int, text: str, remarks: list[Remark]) -> str:
    notes = "".join(f'<p class="{remark.kind}"><b>{HEADINGS[remark.kind]}:</b> {escape(remark.message)} '
                    f'<span class="heat">{heat(remark)}</span></p>' for remark in remarks)
    marked = ' class="marked"' if remarks else ""
    return f'<tr id="{identifier}"{marked}><td class="number">{number}<td class="code">{escape(text)}<td>{notes}'


def listing(file: str, remarks: list[Remark], files: list[str]) -> str:
    lines = dict(enumerate(source_lines(file), start=1))
    at_line = defaultdict(list)
    for remark in remarks:
        at_line[remark.line].append(remark)
    near = {line + offset for line in at_line for offset in range(-CONTEXT_LINES, CONTEXT_LINES + 1)}
    shown = at_line.keys() | (near & lines.keys())
    rows: list[str] = []
    for number in sorted(shown):
        if rows and number - 1 not in shown:
            rows.append('<tr><td class="number">⋮<td><td>')
        rows.append(source_row(anchor(files, file, number), number, lines.get(number, ""), at_line[number]))
    missing = "" if lines else "<p>The source was not found. <code>--source-dir</code> says where it is.</p>"
    return f'<h2>{escape(short_path(file))}</h2>{missing}<table class="source">{"".join(rows)}</table>'


def page(remarks: list[Remark]) -> str:
    in_file = defaultdict(list)
    for remark in remarks:
        in_file[remark.file].append(remark)
    files = list(in_file)
    return "\n".join([
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>rcopt report</title>',
        '<meta name="viewport" content="width=device-width">',
        f"<style>{Path(__file__).with_name('report.css').read_text()}</style>",
        f"<h1>rcopt report</h1><p>{summary(remarks) if remarks else NO_REMARKS}</p>",
        *(ranking(heading, chosen, files) for kind, heading in HEADINGS.items() if (chosen := of_kind(remarks, kind))),
        *(listing(file, in_file[file], files) for file in files),
        "</html>\n"])
