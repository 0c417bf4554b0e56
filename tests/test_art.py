"""The card faces that are uploaded as emoji."""

import struct
from pathlib import Path

import pytest

import bot.ui
from bot.rules.cards import DECK

ART = Path(bot.ui.__file__).parent / "art"
FILES = [ART / f"card_{card.code}.png" for card in DECK]
# Discord takes 256 KiB, but all 54 ship in the wheel and are uploaded at the first start.
MAX_BYTES = 8 * 1024


def test_every_card_has_a_face_and_there_are_no_others():
    assert len(FILES) == 54
    assert sorted(ART.glob("*.png")) == sorted(FILES)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_face_is_a_small_square_png(file):
    png = file.read_bytes()
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    assert struct.unpack(">4sII", png[12:24]) == (b"IHDR", 128, 128)
    assert len(png) <= MAX_BYTES


def test_no_two_faces_are_the_same():
    assert len({file.read_bytes() for file in FILES}) == 54
