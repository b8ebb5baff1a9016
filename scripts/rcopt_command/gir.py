"""Writes an ownership model from GObject-Introspection files."""

import argparse
import json
import re
import sys
import xml.etree.ElementTree as ElementTree
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterable, Iterator
from xml.etree.ElementTree import Element

from . import UserError

CORE = "{http://www.gtk.org/introspection/core/1.0}"
C = "{http://www.gtk.org/introspection/c/1.0}"
GLIB = "{http://www.gtk.org/introspection/glib/1.0}"
SYSTEM_FOLDER = Path("/usr/share/gir-1.0")
LINE_WIDTH = 100

CALLABLES = {CORE + "function", CORE + "method", CORE + "constructor"}
TYPES = {CORE + "class", CORE + "interface", CORE + "record"}
# A .gir says "transfer none" even of g_object_unref. With one of these words in a function's name,
# that proves nothing about its arguments.
SUSPECT_WORDS = {"ref", "unref", "free", "destroy", "release", "take", "steal", "sink", "unparent"}


@dataclass
class Namespace:
    name: str
    element: Element
    includes: list[str]
    headers: list[str]


@dataclass
class Types:
    """The counted types by qualified name, and what else is known of them."""

    c_names: dict[str, str] = field(default_factory=dict)
    # Their constructors return a floating reference.
    floating: set[str] = field(default_factory=set)
    # Any call may sink a new one, or its library may own it, as GTK owns its windows.
    unowned_at_first: set[str] = field(default_factory=set)
    # They float in ways of their own, which their annotations do not show.
    untracked: set[str] = field(default_factory=set)

    def is_tracked(self, name: str) -> bool:
        return name in self.c_names and name not in self.untracked


def read_namespace(path: Path) -> Namespace:
    try:
        root = ElementTree.parse(path).getroot()
    except (OSError, ElementTree.ParseError) as error:
        raise UserError(f"{path}: {error}") from error
    element = root.find(CORE + "namespace")
    if element is None:
        raise UserError(f"{path}: not a .gir file: it has no namespace")
    return Namespace(
        element.get("name", ""),
        element,
        [f"{item.get('name')}-{item.get('version')}.gir" for item in root.findall(CORE + "include")],
        [item.get("name", "") for item in root.findall(C + "include")],
    )


def with_includes(wanted: list[Namespace], folders: list[Path]) -> list[Namespace]:
    """WANTED and every namespace that they include, whose types they mention."""
    found = list(wanted)
    for namespace in found:
        for name in namespace.includes:
            if any(other.name == name.rpartition("-")[0] for other in found):
                continue
            path = next((folder / name for folder in folders if (folder / name).is_file()), None)
            if path is None:
                raise UserError(f"{namespace.name} includes {name}: give its folder with -I")
            found.append(read_namespace(path))
    return found


def qualified(name: str, namespace: Namespace) -> str:
    return name if "." in name else f"{namespace.name}.{name}"


def method_names(element: Element) -> set[str]:
    return {child.get("name", "") for child in element if child.tag in CALLABLES}


def is_counted_record(record: Element, namespace: Namespace) -> bool:
    """Whether it has an `unref`, or starts with a record that has, as GstBuffer does."""
    if "unref" in method_names(record):
        return True
    first = record.find(f"{CORE}field/{CORE}type")
    if first is None or "*" in first.get(C + "type", "") or GLIB + "is-gtype-struct-for" in record.attrib:
        return False
    records = namespace.element.iterfind(CORE + "record")
    return any(base.get("name") == first.get("name") and "unref" in method_names(base) for base in records)


def find_types(namespaces: list[Namespace]) -> Types:
    types = Types()
    parents = {}
    for namespace in namespaces:
        for element in (child for child in namespace.element if child.tag in TYPES):
            name = qualified(element.get("name", ""), namespace)
            methods = method_names(element)
            if element.tag != CORE + "record" or is_counted_record(element, namespace):
                types.c_names[name] = element.get(C + "type", "") or element.get(GLIB + "type-name", "")
            if parent := element.get("parent"):
                parents[name] = qualified(parent, namespace)
            if name == "GObject.InitiallyUnowned":
                types.unowned_at_first.add(name)
            elif "sink" in methods:
                types.untracked.add(name)
            elif "ref_sink" in methods and element.tag == CORE + "record":
                types.floating.add(name)
    for family in (types.unowned_at_first, types.untracked):
        while heirs := {name for name, parent in parents.items() if parent in family} - family:
            family |= heirs
    return types


def type_of(value: Element, namespace: Namespace) -> tuple[str, str]:
    """The qualified name and the C spelling of a parameter's or a result's type."""
    for child in value:
        if child.tag in (CORE + "type", CORE + "array"):
            return qualified(child.get("name", "array"), namespace), child.get(C + "type", "")
    return "", ""


@dataclass
class Function:
    element: Element
    namespace: Namespace
    types: Types

    @property
    def symbol(self) -> str:
        return self.element.get(C + "identifier", "")

    @property
    def parameters(self) -> list[Element]:
        return self.element.findall(f"{CORE}parameters/*")

    def counts(self, suffix: str) -> bool:
        """Whether this is the `ref` or `unref` function of its only parameter."""
        return (
            self.element.get("name") == suffix
            and len(self.parameters) == 1
            and self.types.is_tracked(type_of(self.parameters[0], self.namespace)[0])
        )

    def result_role(self) -> str | None:
        result = self.element.find(CORE + "return-value")
        if result is None:
            return None
        name, spelling = type_of(result, self.namespace)
        transfer = result.get("transfer-ownership")
        if self.counts("ref"):
            return "argument"
        is_constructor = self.element.tag == CORE + "constructor"
        if self.symbol.endswith("_ref_sink") or (is_constructor and name in self.types.unowned_at_first):
            return None
        if self.types.is_tracked(name) and transfer in ("full", "container"):
            return "owned"
        # Nobody checks the annotations of a function that bindings cannot call.
        if transfer != "none" or self.element.get("introspectable") == "0":
            return None
        if name in self.types.floating and is_constructor:
            return "floating"
        is_method = self.element.tag == CORE + "method"
        of_object = is_method and self.types.is_tracked(type_of(self.parameters[0], self.namespace)[0])
        if self.types.is_tracked(name) and re.search("_(get|peek|lookup)(_|$)", self.symbol):
            return "borrowed" if of_object else "unowned"
        return "interior" if of_object and re.fullmatch(r"const g?char\*", spelling) else None

    def outlives_call(self) -> bool:
        """Whether the call builds on its first argument, or goes on using it after it returns."""
        is_asynchronous = any(
            type_of(parameter, self.namespace)[0] == "Gio.AsyncReadyCallback"
            for parameter in self.parameters
        )
        return is_asynchronous or self.element.tag == CORE + "constructor"

    def argument_role(self, position: int, parameter: Element) -> str | None:
        """The role of one parameter, or None where the checker's default is right."""
        name, spelling = type_of(parameter, self.namespace)
        if not self.types.is_tracked(name):
            return None
        transfer = parameter.get("transfer-ownership")
        if parameter.get("direction") == "out" and parameter.get("caller-allocates") != "1":
            return "out-owned" if transfer == "full" else None
        if spelling.count("*") > 1:
            return None
        if self.counts("ref") or self.counts("unref"):
            return "retain" if self.counts("ref") else "release"
        if transfer == "full":
            return "steal"
        if transfer != "none" or SUSPECT_WORDS & set(self.symbol.split("_")):
            return "escape"
        if name in self.types.floating and self.says_it_sinks(position):
            return "sink"
        if position == 1 and self.outlives_call():
            return "keep"
        if spelling in ("gpointer", "gconstpointer"):
            return "borrow" if position == 1 else "keep"
        return None

    def says_it_sinks(self, position: int) -> bool:
        """No annotation marks a parameter that sinks a floating reference; only the prose does."""
        parameter = self.parameters[position - 1]
        prose = f"{self.element.findtext(CORE + 'doc')} {parameter.findtext(CORE + 'doc')}"
        is_floating = rf"@{re.escape(parameter.get('name', ''))}\b[^.]*\b(is|are)\s+(a\s+)?floating"
        return parameter.tag == CORE + "parameter" and bool(re.search(is_floating, prose))

    def properties(self) -> Iterator[str]:
        """Each line of TOML that this function needs."""
        if result := self.result_role():
            yield f'result = "{result}"'
        for position, parameter in enumerate(self.parameters, start=1):
            if role := self.argument_role(position, parameter):
                yield f'arguments = {{ {position} = "{role}" }}'
                if role == "out-owned" and self.returns_boolean():
                    yield 'fails = "zero"'

    def returns_boolean(self) -> bool:
        result = self.element.find(CORE + "return-value")
        return result is not None and type_of(result, self.namespace)[1] == "gboolean"


def functions_of(namespace: Namespace, types: Types) -> Iterator[Function]:
    for element in namespace.element.iter():
        if element.tag in CALLABLES and element.get(C + "identifier") and not element.get("moved-to"):
            yield Function(element, namespace, types)


def toml_array(key: str, names: Iterable[str]) -> str:
    lines = [" "]
    for name in sorted(set(names)):
        item = f" {json.dumps(name)},"
        if len(lines[-1]) + len(item) > LINE_WIDTH:
            lines.append(" ")
        lines[-1] += item
    return "\n".join([f"{key} = [", *(line for line in lines if line.strip()), "]"])


def header_patterns(namespace: Namespace) -> set[str]:
    """The folders of the library's headers, which tell its functions from a user's."""
    folders = {Path(header).parent.name for header in namespace.headers}
    return {f"{folder or namespace.name.lower()}/*.h" for folder in folders or {""}}


def write_model(wanted: list[Namespace], types: Types) -> str:
    functions_with: dict[str, set[str]] = defaultdict(set)
    for namespace in wanted:
        for function in functions_of(namespace, types):
            for line in function.properties():
                functions_with[line].add(function.symbol)
    own = [name for name in types.c_names if name.partition(".")[0] in {n.name for n in wanted}]
    prefixes = [p for n in wanted for p in n.element.get(C + "symbol-prefixes", "").split(",") if p]
    titles = ", ".join(f"{n.name}-{n.element.get('version')}.gir" for n in wanted)
    parts = [
        f"# Generated by `rcopt gir` from {titles}.\nformat = 1\n",
        "[ownership]\ngenerated = true",
        toml_array("headers", (pattern for n in wanted for pattern in header_patterns(n))),
        toml_array("types", (types.c_names[name] for name in own if types.is_tracked(name))),
        toml_array("floating-types", (types.c_names[name] for name in own if name in types.unowned_at_first)),
    ]
    rules = [*sorted(functions_with.items()), ('others = "keep"', {f"{p}_*" for p in prefixes})]
    parts += [f"\n[[ownership.rule]]\n{line}\n{toml_array('functions', names)}" for line, names in rules]
    return "\n".join(parts) + "\n"


def run(args: argparse.Namespace) -> int:
    wanted = [read_namespace(path) for path in args.files]
    folders = [*args.folders, *(path.parent for path in args.files), SYSTEM_FOLDER]
    model = write_model(wanted, find_types(with_includes(wanted, folders)))
    if args.output:
        args.output.write_text(model, encoding="utf-8")
    else:
        sys.stdout.write(model)
    return 0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=run)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.gir", help="the libraries to describe")
    parser.add_argument("-o", "--output", type=Path, metavar="MODEL", help="default: standard output")
    parser.add_argument("-I", dest="folders", action="append", default=[], type=Path, metavar="DIR",
                        help=f"where included files are, if not beside FILE.gir or in {SYSTEM_FOLDER}")
