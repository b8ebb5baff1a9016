"""Draws the README's chart: each library's speed-up with the plugin and by hand."""

from html import escape

from results import Result, group_by, speed_up

COLOURS = {"rcopt": "#1f6feb", "by hand": "#b6bec8"}
WIDTH, LEFT, RIGHT, TOP = 720, 150, 60, 66
BAR, GAP = 12, 10


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{colour}"/>'


def legend() -> list[str]:
    shapes = []
    for index, (label, colour) in enumerate(COLOURS.items()):
        x = WIDTH - 190 + 80 * index
        shapes += [rectangle(x, 38, BAR, BAR, colour), text(x + BAR + 5, 48, label)]
    return shapes


def library_bars(library: str, results: list[Result], top: int, unit: float) -> list[str]:
    shapes = [text(LEFT - 8, top + BAR + 4, f"{library} ({len(results)})", 'text-anchor="end"')]
    for index, (label, colour) in enumerate(COLOURS.items()):
        gain, y = speed_up(results, label), top + index * BAR
        shapes += [rectangle(LEFT, y, gain * unit, BAR - 1, colour),
                   text(LEFT + gain * unit + 5, y + BAR - 2, f"{gain:.1f}x", 'font-size="11"')]
    return shapes


def draw(results: list[Result], title: str) -> str:
    libraries = sorted(group_by(results, lambda result: result.library).items(),
                       key=lambda item: -speed_up(item[1], "rcopt"))
    longest = max(speed_up(group, label) for _, group in libraries for label in COLOURS)
    unit = (WIDTH - LEFT - RIGHT) / max(longest, 1)
    row = len(COLOURS) * BAR + GAP
    height = TOP + row * len(libraries) + 20
    shapes = [rectangle(0, 0, WIDTH, height, "white"), text(16, 24, title, 'font-weight="bold"'), *legend()]
    for index, (library, group) in enumerate(libraries):
        shapes += library_bars(library, group, TOP + index * row, unit)
    shapes += [rectangle(LEFT + unit, TOP - 4, 1, height - TOP - 18, "#24292f"),
               text(LEFT + unit, height - 8, "plain = 1x", 'text-anchor="middle" font-size="11"')]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
                      'font-family="sans-serif" font-size="13" fill="#24292f">', *shapes, "</svg>\n"])
