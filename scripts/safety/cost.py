"""Measures how the plugin's time and memory grow with the size of a function and the depth of calls."""

from __future__ import annotations

import argparse
import subprocess
import sys
from dataclasses import dataclass

from .compiling import Usage, measure, parser_for

MAX_RATIO = 2.0


@dataclass(frozen=True)
class Shape:
    """A source file: PIECE is repeated between HEAD and TAIL, with its number for {N}."""

    language: str
    package: str
    head: str
    piece: str
    tail: str

    def source(self, size: int) -> str:
        pieces = (self.piece.replace("{N}", str(n)).replace("{PREVIOUS}", str(n - 1)) for n in range(1, size + 1))
        return "\n".join([self.head, *pieces, self.tail.replace("{N}", str(size))])


SHAPES = {
    "pairs": Shape(
        "c++", "", "#include <memory>\nlong f(const std::shared_ptr<long> *all) { long sum = 0;",
        "{ std::shared_ptr<long> copy = all[{N}]; sum += *copy; }", "return sum; }"),
    "guarded pairs in loops": Shape(
        "c", "gobject-2.0", "#include <glib-object.h>\nlong f(GObject **all, int n) { long sum = 0;",
        "for (int i = 0; i < n; i++) { GObject *o = g_object_ref(all[i + {N}]); sum += !o->qdata; g_object_unref(o); }",
        "return sum; }"),
    "copy-on-write loops": Shape(
        "c++", "Qt5Core", "#include <QVector>\nvoid f(QVector<int> *all, int n) {",
        "for (int i = 0; i < n; i++) all[{N}][i] += {N};", "}"),
    "boxes in loops": Shape(
        "c", "jansson", "#include <jansson.h>\njson_t *f(int n) { json_t *sum = json_integer(0);",
        "for (int i = 0; i < n; i++) { json_t *next = json_integer(json_integer_value(sum) ^ i * {N});"
        " json_decref(sum); sum = next; }", "return sum; }"),
    "chain of calls": Shape(
        "c++", "", "#include <memory>\nstatic long f0(std::shared_ptr<long> p) { return *p; }",
        "__attribute__((noinline)) static long f{N}(std::shared_ptr<long> p) { return f{PREVIOUS}(p) ^ {N}; }",
        "long f(const std::shared_ptr<long> &p) { return f{N}(p); }"),
}


def compare(shape: Shape, size: int, arguments: argparse.Namespace) -> tuple[Usage, Usage, int]:
    """The plain compile, that with the plugin, and the number of changes that it reports."""
    source, remarks = arguments.work / "source", arguments.work / "remarks"
    source.write_text(shape.source(size))
    remarks.write_text("")
    flags = subprocess.check_output(["pkg-config", "--cflags", shape.package], text=True) if shape.package else ""
    command = [*arguments.cxx, "-O2", "-fPIC", "-DQT_NO_DEBUG", *flags.split(), f"-fopt-info-optimized={remarks}",
               "-x", shape.language, str(source), "-S", "-o", str(arguments.work / "assembly")]
    plain = measure(command)
    with_plugin = measure([*command, f"-fplugin={arguments.plugin}"])
    return plain, with_plugin, remarks.read_text().count(" rcopt: ")


def main() -> int:
    parser = parser_for("cost", __doc__)
    parser.add_argument("--shape", action="append", choices=SHAPES, help="only this one; may be repeated")
    parser.add_argument("--size", action="append", type=int, help="in place of 100 and 1000; may be repeated")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    print(f"{'shape':24} {'size':>5} {'plain':>8} {'time':>6} {'memory':>7} {'changes':>8}")
    holds = True
    for name in arguments.shape or SHAPES:
        for size in arguments.size or (100, 1000):
            plain, with_plugin, changes = compare(SHAPES[name], size, arguments)
            time, memory = with_plugin.cpu_s / plain.cpu_s, with_plugin.peak_kb / plain.peak_kb
            within = plain.succeeded and with_plugin.succeeded and max(time, memory) <= MAX_RATIO
            print(f"{name:24} {size:5} {plain.cpu_s:6.1f} s {time:5.2f}x {memory:6.2f}x {changes:8}",
                  "" if within else "FAIL", flush=True)
            holds &= within
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
