"""The kinds of program that the generator writes."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from .grammar import Derivation, Node, load_rules

RUNTIME = Path(__file__).with_name("runtime")


@dataclass(frozen=True)
class Family:
    name: str
    # runtime/ holds the programs' header under this name, and the other file that they call.
    support: str
    grammars: str
    packages: str = ""
    flags: str = ""
    # The family's part of a campaign. C++ takes several times as long to compile as C.
    share: int = 1

    @property
    def is_cxx(self) -> bool:
        return self.support.endswith(".cc")

    @property
    def batch_size(self) -> int:
        return 25 if self.is_cxx else 100

    def derive(self, seed: int) -> Node:
        return Derivation(load_rules(("control", *self.grammars.split())), seed).program()


FAMILIES = {family.name: family for family in (
    Family("gobject", "gobject.c", "manual nodes gobject", "gobject-2.0", share=14),
    Family("vala", "vala.c", "manual nodes vala", "gobject-2.0", share=9),
    Family("python-objects", "python-objects.c", "manual nodes python-objects", "python3-embed", share=9),
    Family("python-numbers", "python-numbers.c", "manual boxes python-numbers", "python3-embed", share=14),
    Family("jansson", "json.c", "manual boxes jansson", "jansson", share=12),
    Family("gvariant", "gvariant.c", "manual boxes gvariant", "glib-2.0", share=9),
    Family("tcl", "tcl-values.c", "manual boxes tcl", "tcl", share=9),
    Family("jq", "jq-values.c", "manual boxes jq", flags="-ljq", share=9),
    Family("shared_ptr", "shared_ptr.cc", "values pointers shared_ptr", share=3),
    Family("boost", "boost.cc", "values pointers boost", share=2),
    Family("qt5-pointers", "qt-pointers.cc", "values pointers qt-pointers", "Qt5Core"),
    Family("qt6-pointers", "qt-pointers.cc", "values pointers qt-pointers", "Qt6Core"),
    Family("qt5-containers", "qt-containers.cc", "values containers qt-containers", "Qt5Core", share=3),
    Family("qt6-containers", "qt-containers.cc", "values containers qt-containers", "Qt6Core", share=3),
    Family("qt5-variant", "qt-variant.cc", "values qt-variant", "Qt5Core"),
    Family("qt6-variant", "qt-variant.cc", "values qt-variant", "Qt6Core"),
    Family("octave", "octave-arrays.cc", "values containers octave", "octave"),
)}
