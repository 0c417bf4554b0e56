"""Draw the manual's chart of cards against d20.

Needs Pillow. From the project's folder: python -m scripts.draw_odds_chart
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.rules.checks import cards_for
from bot.rules.odds import OddsQuery, d20_chance, fresh_chances

CHART = Path(__file__).resolve().parent.parent / "docs" / "images" / "odds.png"
MODIFIERS = (0, 4, 10)
DCS = range(1, 51)

# Panels are stacked and the type is large, so that the chart still reads at half size on a phone.
WIDTH, HEADER, PANEL = 720, 120, 350
MARGIN, LEFT, RIGHT, PANEL_TITLE, PLOT = 24, 96, 696, 62, 230
SCALE = 3  # Pillow's lines are jagged, so draw large and shrink
INK, GRID, CARDS, D20 = "#1f2328", "#d8dee4", "#8ec1f0", "#b3400b"

Point = tuple[float, float]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * SCALE, height * SCALE), "white")
        self._pen = ImageDraw.Draw(self._image)

    def text(self, at: Point, words: str, anchor: str, size: int = 26) -> None:
        self._pen.text(_scaled(at), words, INK, ImageFont.load_default(size * SCALE), anchor)

    def line(self, points: list[Point], colour: str, width: int) -> None:
        self._pen.line([_scaled(point) for point in points], colour, width * SCALE, joint="curve")

    def bar(self, top_left: Point, bottom_right: Point) -> None:
        self._pen.rectangle([_scaled(top_left), _scaled(bottom_right)], CARDS)

    def finished(self) -> Image.Image:
        return self._image.reduce(SCALE)


def _scaled(point: Point) -> Point:
    return point[0] * SCALE, point[1] * SCALE


def draw_header(canvas: Canvas) -> None:
    canvas.text((MARGIN, 40), "Chance of success by DC", "lm", 38)
    canvas.bar((MARGIN, 80), (MARGIN + 44, 106))
    canvas.text((MARGIN + 56, 93), "cards, fresh deck", "lm", 28)
    canvas.line([(350, 93), (394, 93)], D20, 5)
    canvas.text((406, 93), "d20", "lm", 28)


def draw_panel(canvas: Canvas, top: int, modifier: int) -> None:
    def at(dc: float, chance: float) -> Point:
        return LEFT + (dc - 0.5) / len(DCS) * (RIGHT - LEFT), top + PANEL_TITLE + (1 - chance) * PLOT

    canvas.text((LEFT, top + 32), f"Bonus {modifier:+} ({cards_for(modifier)} cards)", "lm", 30)
    for percent in range(0, 101, 25):
        x, y = at(0.5, percent / 100)
        canvas.line([(x, y), (RIGHT, y)], GRID, 1)
        canvas.text((x - 10, y), f"{percent}%", "rm")
    for dc in DCS:
        success = fresh_chances(OddsQuery(modifier, dc)).success
        assert success is not None
        canvas.bar(at(dc - 0.42, success), at(dc + 0.42, 0))
    canvas.line([at(dc, d20_chance(modifier, dc)) for dc in DCS], D20, 5)

    axis = at(0, 0)[1]
    canvas.text((LEFT - 10, axis + 32), "DC", "rm")
    for dc in DCS[4::5]:
        x = at(dc, 0)[0]
        canvas.line([(x, axis), (x, axis + 12)], INK, 2)
        canvas.text((x, axis + 32), str(dc), "mm")


def draw_chart() -> Image.Image:
    canvas = Canvas(WIDTH, HEADER + PANEL * len(MODIFIERS))
    draw_header(canvas)
    for place, modifier in enumerate(MODIFIERS):
        draw_panel(canvas, HEADER + place * PANEL, modifier)
    return canvas.finished()


if __name__ == "__main__":
    draw_chart().save(CHART, optimize=True)
    print(f"Wrote {CHART}")
