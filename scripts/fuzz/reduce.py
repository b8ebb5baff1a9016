"""Shrinks a failing program. The grammars keep it valid when statements go, if it still compiles."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from .grammar import Node

DELETABLE = ("function", "statement")


def blocks_directly_in(node: Node) -> Iterator[Node]:
    for part in node.parts:
        if isinstance(part, Node):
            yield from [part] if part.rule == "block" else blocks_directly_in(part)


def shrink(node: Node, still_fails: Callable[[], bool]) -> bool:
    """Deletes NODE or replaces it by one of its blocks, or else its parts. Returns whether anything went."""
    original, changed = node.parts, False
    if node.rule in DELETABLE and original:
        inner = [block.parts for block in blocks_directly_in(node)] if node.rule == "statement" else []
        nothing: list[Node | str] = []
        for replacement in [nothing, *inner]:
            node.parts = replacement
            if changed := still_fails():
                break
        else:
            node.parts = original
    # Backwards, so that calls go before the functions that they need.
    return any([shrink(part, still_fails) for part in reversed(node.parts) if isinstance(part, Node)]) or changed


def reduce_program(program: Node, still_fails: Callable[[], bool]) -> None:
    while shrink(program, still_fails):
        pass
