"""Draw the 54 card faces into bot/ui/art, from shapes and strokes alone.

    python scripts/draw_cards.py [--sheet sheet.png]

Discord shows an emoji at 22 px, so each face is only a value and a suit, as large as they will go.
"""

import argparse
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image, ImageDraw

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom, in pixels of the finished face

ART = Path(__file__).resolve().parent.parent / "bot" / "ui" / "art"
SIZE = 128
SCALE = 6  # drawn large and shrunk, since Pillow does not smooth edges

WHITE, EDGE, DARK_THEME = "#ffffff", "#9a9ca3", "#313338"
BLACK, RED, GREEN, ORANGE, GOLD, PURPLE = "#101014", "#d0101e", "#08703a", "#f06400", "#ffc61a", "#46146e"
# The rules ask whether a card is black or red, so the value keeps that colour. Only the pip has a tint.
INKS = {"S": (BLACK, BLACK), "H": (RED, RED), "D": (RED, ORANGE), "C": (BLACK, GREEN)}


def arc(x: float, y: float, across: float, down: float, start: int, end: int) -> list[Point]:
    """Part of an ellipse, in degrees clockwise from three o'clock."""
    angles = [math.radians(start + (end - start) * step / 48) for step in range(49)]
    return [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


def disc(x: float, y: float, radius: float) -> list[Point]:
    return arc(x, y, radius, radius, 0, 360)


def curve(*controls: Point) -> list[Point]:
    """A Bézier curve."""
    last = len(controls) - 1
    points = []
    for step in range(33):
        t = step / 32
        weights = [math.comb(last, place) * t**place * (1 - t) ** (last - place) for place in range(last + 1)]
        pulls = [(weight * x, weight * y) for weight, (x, y) in zip(weights, controls, strict=True)]
        points.append((sum(x for x, _ in pulls), sum(y for _, y in pulls)))
    return points


def mirrored(left: list[Point]) -> list[Point]:
    return [*left, *[(1 - x, y) for x, y in reversed(left)]]


# Glyphs are pen strokes and pips are filled outlines, both in a unit square.
_SIX = [arc(0.5, 0.68, 0.5, 0.32, 0, 360), curve((0.78, 0), (0.3, 0), (0, 0.25), (0, 0.68))]
GLYPHS: dict[str, list[list[Point]]] = {
    "A": [[(0, 1), (0.5, 0), (1, 1)], [(0.16, 0.72), (0.84, 0.72)]],
    "2": [[*arc(0.5, 0.27, 0.48, 0.27, 190, 395), (0, 1), (1, 1)]],
    "3": [arc(0.46, 0.235, 0.47, 0.235, 205, 450), arc(0.46, 0.735, 0.52, 0.265, 270, 515)],
    "4": [[(0.76, 1), (0.76, 0), (-0.04, 0.7), (1.02, 0.7)]],
    "5": [[(0.9, 0), (0.14, 0), (0.08, 0.45), *arc(0.45, 0.69, 0.53, 0.31, 235, 505)]],
    "6": _SIX,
    "7": [[(0, 0), (1, 0), (0.3, 1)]],
    "8": [arc(0.5, 0.23, 0.43, 0.23, 0, 360), arc(0.5, 0.73, 0.5, 0.27, 0, 360)],
    "9": [[(1 - x, 1 - y) for x, y in stroke] for stroke in _SIX],
    "10": [[(0, 0), (0, 0.84)], arc(0.93, 0.41, 0.38, 0.43, 0, 360)],
    "J": [[(0.4, 0), (0.88, 0), *arc(0.44, 0.7, 0.44, 0.3, 0, 175)]],
    "Q": [arc(0.52, 0.46, 0.56, 0.46, 0, 360), [(0.5, 0.68), (0.86, 1.12)]],
    "K": [[(0, 0), (0, 1)], [(0.95, 0), (0, 0.6)], [(0.36, 0.42), (0.95, 1)]],
}
PIPS: dict[str, list[list[Point]]] = {
    "S": [
        mirrored(
            curve((0.5, 0), (0.36, 0.22), (0, 0.38), (0, 0.62))
            + curve((0, 0.62), (0, 0.86), (0.32, 0.9), (0.44, 0.7))
            + curve((0.44, 0.7), (0.44, 0.9), (0.28, 1))
        )
    ],
    "H": [
        mirrored(
            curve((0.5, 0.37), (0.44, 0.04), (0.05, 0.08), (0.05, 0.4))
            + curve((0.05, 0.4), (0.05, 0.62), (0.34, 0.78), (0.5, 1))
        )
    ],
    "D": [mirrored([(0.5, -0.03), (0.06, 0.5), (0.5, 1.03)])],
    "C": [
        disc(0.5, 0.22, 0.22),
        disc(0.2, 0.6, 0.22),
        disc(0.8, 0.6, 0.22),
        mirrored([(0.44, 0.4), (0.36, 0.54), (0.36, 0.64), *curve((0.45, 0.64), (0.44, 0.9), (0.28, 1))]),
    ],
}


class Face:
    """A blank card to draw on."""

    def __init__(self) -> None:
        side = SIZE * SCALE
        self._image = Image.new("RGBA", (side, side))
        self._draw = ImageDraw.Draw(self._image)
        # The edge is for the light theme.
        self._draw.rounded_rectangle((0, 0, side - 1, side - 1), 15 * SCALE, WHITE, EDGE, 2 * SCALE)

    def fill(self, outlines: Iterable[Sequence[Point]], box: Box, colour: str) -> None:
        for outline in outlines:
            self._draw.polygon(_placed(outline, box), colour)

    def stroke(self, strokes: Iterable[Sequence[Point]], box: Box, colour: str, width: int) -> None:
        for stroke in strokes:
            points = _placed(stroke, box)
            self._draw.line(points, colour, width * SCALE)
            for point in points:
                self._draw.circle(point, width * SCALE / 2, colour)

    def finished(self) -> Image.Image:
        small = self._image.resize((SIZE, SIZE), Image.Resampling.BOX)
        return small.quantize(64, Image.Quantize.FASTOCTREE)


def _placed(points: Sequence[Point], box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [((left + x * (right - left)) * SCALE, (top + y * (bottom - top)) * SCALE) for x, y in points]


def suited(value: str, suit: str) -> Image.Image:
    face = Face()
    ink, tint = INKS[suit]
    face.stroke(GLYPHS[value], (15, 15, 53, 73), ink, 13)
    face.fill(PIPS[suit], (59, 55, 123, 122), tint)
    return face.finished()


def joker(*, good: bool) -> Image.Image:
    """A jester: bright and smiling, or dark and scowling with his cap turned to horns."""
    face = Face()
    box: Box = (6, 6, 122, 122)
    if good:
        side = curve((0.2, 0.52), (0.2, 0.3), (0.07, 0.24)) + curve((0.07, 0.2), (0.3, 0.14), (0.38, 0.32))
        bells = [disc(0.08, 0.24, 0.075), disc(0.5, 0.075, 0.075), disc(0.92, 0.24, 0.075)]
        face.fill([disc(0.5, 0.66, 0.34)], box, GOLD)
        face.fill([mirrored([(0.5, 0.44), *side, (0.49, 0.08)]), *bells], box, "#1667e0")
        face.fill([disc(0.37, 0.6, 0.058), disc(0.63, 0.6, 0.058)], box, BLACK)
        face.stroke([arc(0.5, 0.72, 0.19, 0.15, 20, 160)], box, BLACK, 9)
    else:
        horn = curve((0.14, 0.5), (-0.02, 0.28), (0.1, 0)) + curve((0.1, 0), (0.2, 0.22), (0.45, 0.26))
        eye = [(0.2, 0.42), (0.46, 0.55), (0.4, 0.64), (0.24, 0.6)]
        face.fill([arc(0.5, 0.6, 0.43, 0.4, 0, 360), mirrored(horn)], box, PURPLE)
        face.fill([eye, [(1 - x, y) for x, y in eye]], box, WHITE)
        face.stroke([arc(0.5, 0.9, 0.2, 0.15, 205, 335)], box, WHITE, 9)
    return face.finished()


def faces() -> dict[str, Image.Image]:
    cards = {value + suit: suited(value, suit) for suit in INKS for value in GLYPHS}
    return cards | {"LJ": joker(good=True), "BJ": joker(good=False)}


def contact_sheet(cards: Sequence[Image.Image]) -> Image.Image:
    """The faces as Discord's dark theme shows them: in a line of text, and at twice that."""
    sheet = Image.new("RGBA", (690, 410), DARK_THEME)
    for side, top in ((22, 8), (44, 150)):
        for index, card in enumerate(cards):
            row, column = divmod(index, len(GLYPHS))
            small = card.convert("RGBA").resize((side, side), Image.Resampling.LANCZOS)
            sheet.alpha_composite(small, (8 + column * (side + 5), top + row * (side + 5)))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw the 54 card faces into bot/ui/art.")
    parser.add_argument("--sheet", type=Path, help="also save a contact sheet here")
    sheet = parser.parse_args().sheet
    cards = faces()
    ART.mkdir(exist_ok=True)
    for code, card in cards.items():
        card.save(ART / f"card_{code}.png", optimize=True)
    if sheet:
        contact_sheet(list(cards.values())).save(sheet)


if __name__ == "__main__":
    main()
