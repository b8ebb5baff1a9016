"""Derives random programs from the grammars in grammars/.

A grammar maps each rule to its alternatives. An alternative is source text with holes:

    $rule   an expansion of that rule
    @kind   a name of that kind that is in scope; with none, the alternative is not used
    %kind   a new name, in scope in the alternative's blocks. A capitalised kind is a function,
            which is in scope in the functions that follow.
    $block  a few statements
    $body   the rule `body`, with the new names in scope
    $sealed a block that nothing jumps out of
    $self   the name of the function that the driver calls

Holes that end in the same digit, such as $place1, get the same text within one alternative. Every
`statement` leaves the program valid, so any of them can be deleted.
"""

from __future__ import annotations

import random
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

Rules = dict[str, list[str]]
Scope = dict[str, list[str]]

GRAMMARS = Path(__file__).with_name("grammars")
HOLE = re.compile(r"([$@%][A-Za-z_]+\d?)")
JUMP_TARGETS = ("loop", "out")
MAX_BLOCK_DEPTH = 4
MAX_RULE_DEPTH = 9
# Each program weighs the alternatives anew, so some hold almost no hazard and others little else.
WEIGHTS = (0.01, 0.01, 1.0, 1.0, 4.0)


@dataclass(eq=False)
class Node:
    rule: str
    parts: list[Node | str] = field(default_factory=list)

    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text() for part in self.parts)


@dataclass(frozen=True)
class Context:
    scope: Scope
    block_depth: int = 0
    rule_depth: int = 0


class Unavailable(Exception):
    """The alternative needs a name that is not in scope, or nests too deeply."""


@cache
def load_rules(names: tuple[str, ...]) -> Rules:
    """Joins grammars: a rule has the alternatives of all of them."""
    rules: Rules = {}
    for name in names:
        for rule, alternatives in tomllib.loads((GRAMMARS / f"{name}.toml").read_text()).items():
            rules.setdefault(rule, []).extend(alternatives)
    return rules


def with_names(scope: Scope, declared: dict[str, str]) -> Scope:
    wider = dict(scope)
    for hole, name in declared.items():
        kind = hole[1:].rstrip("0123456789")
        wider[kind] = wider.get(kind, []) + [name]
    return wider


class Derivation:
    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules = rules
        self.seed = seed
        self.random = random.Random(seed)
        self.weights = {rule: self.random.choices(WEIGHTS, k=len(rules[rule])) for rule in sorted(rules)}
        self.functions: Scope = {}
        self.names = 0
        self.statements_left = 0

    def program(self) -> Node:
        parts: list[Node | str] = [self.expand("prologue", Context({}))]
        for rule in ["function"] * self.random.choice((0, 0, 1, 1, 2)) + ["entry"]:
            self.statements_left = self.random.randint(3, 12) if rule == "entry" else self.random.randint(1, 4)
            parts.append(self.expand(rule, Context(dict(self.functions))))
        return Node("program", parts + [self.expand("epilogue", Context({}))])

    def expand(self, rule: str, context: Context) -> Node:
        if context.rule_depth > MAX_RULE_DEPTH or rule not in self.rules:
            raise Unavailable
        inner = Context(context.scope, context.block_depth, context.rule_depth + 1)
        weighted = zip(self.rules[rule], self.weights[rule])
        for _, alternative in sorted((self.random.expovariate(weight), text) for text, weight in weighted):
            try:
                return Node(rule, self.fill(alternative, inner))
            except Unavailable:
                continue
        raise Unavailable

    def fill(self, alternative: str, context: Context) -> list[Node | str]:
        pieces = HOLE.split(alternative)
        holes = pieces[1::2]
        if any(hole[0] == "@" and hole[1:].rstrip("0123456789") not in context.scope for hole in holes):
            raise Unavailable
        if ("$block" in holes or "$sealed" in holes) and context.block_depth > 0 and self.statements_left <= 0:
            raise Unavailable
        declared = {hole: self.new_name(hole) for hole in dict.fromkeys(holes) if hole[0] == "%"}
        variables = {hole: name for hole, name in declared.items() if hole[1].islower()}
        filled: dict[str, Node | str] = dict(declared)
        parts: list[Node | str] = [pieces[0]]
        for hole, following in zip(holes, pieces[2::2]):
            part = filled.get(hole) or self.fill_hole(hole.rstrip("0123456789"), context, variables)
            if hole[-1].isdigit():
                filled[hole] = part
            parts += [part, following]
        self.functions = with_names(self.functions, {h: n for h, n in declared.items() if h not in variables})
        return parts

    def fill_hole(self, hole: str, context: Context, variables: dict[str, str]) -> Node | str:
        name = hole[1:]
        if hole[0] == "@":
            # The innermost names are the likeliest.
            candidates = context.scope[name]
            return self.random.choices(candidates, range(1, len(candidates) + 1))[0]
        if name == "self":
            return f"run_{self.seed}"
        if name not in ("block", "sealed", "body"):
            return self.expand(name, context)
        scope = with_names(context.scope, variables)
        if name == "body":
            return self.expand(name, Context(scope))
        if name == "sealed":
            scope = {kind: names for kind, names in scope.items() if kind not in JUMP_TARGETS}
        return self.block(Context(scope, context.block_depth + 1))

    def block(self, context: Context) -> Node:
        if context.block_depth > MAX_BLOCK_DEPTH:
            raise Unavailable
        statements: list[Node | str] = []
        while not statements or (self.statements_left > 0 and (context.block_depth == 1 or self.random.random() < 0.6)):
            self.statements_left -= 1
            statements.append(self.expand("statement", context))
        return Node("block", statements)

    def new_name(self, hole: str) -> str:
        self.names += 1
        kind = hole[1:].rstrip("0123456789")
        return f"{kind}{self.names}" if kind.islower() else f"{kind.lower()}{self.names}_{self.seed}"


def lay_out(text: str) -> str:
    """Puts each statement on a line of its own, so that remarks and assertions point at one."""
    lines, line, indent, parentheses = [], "", 0, 0
    for character in " ".join(text.split()):
        parentheses += (character == "(") - (character == ")")
        line += character
        if character in ";{}" and parentheses == 0:
            indent -= character == "}"
            lines.append("  " * indent + line.strip())
            indent += character == "{"
            line = ""
    return "\n".join(lines + [line])
