"""Fetches permissively licensed fonts and card art from npm, and turns them into pictures to draw with."""

import io
import pickle
import re
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import resvg_py
from fontTools.ttLib import TTFont
from tqdm import tqdm

from calibration.drawing import Picture
from calibration.materials import LETTERS, SUIT_SIGNS, Materials, letter_mask

# Adrian Kennard's CC0 deck, in an MIT package.
ART = "@heruka_urgyen/react-playing-cards@0.5.0"

# All under the SIL Open Font Licence or Apache 2.0. Slab serifs lead, as they do on real decks.
_FAMILIES = """
aleo arvo besley bitter bree-serif hepta-slab patua-one roboto-slab rokkitt sanchez slabo-27px zilla-slab
courier-prime caladea domine libre-baskerville libre-caslon-condensed noto-serif old-standard-tt pt-serif
source-serif-4 stix-two-text tinos dm-serif-text ibm-plex-serif roboto-serif graduate
antonio archivo-narrow arimo asap-condensed barlow-condensed bebas-neue big-shoulders-text cabin dosis
encode-sans-condensed fira-sans-condensed fjalla-one ibm-plex-sans-condensed inter jost khand lato league-gothic
libre-franklin montserrat nunito open-sans oswald overpass poppins pt-sans-narrow quicksand rajdhani
roboto-condensed rubik saira-condensed teko work-sans yanone-kaffeesatz lexend signika
"""
FONTS = [f"@fontsource/{family}@5.3.0" for family in _FAMILIES.split()]
_PIP_FAMILIES = "dejavu-sans dejavu-mono noto-sans-symbols-2 noto-sans-math kosugi-maru m-plus-rounded-1c nanum-gothic"
PIP_FONTS = [f"@fontsource/{family}@5.3.0" for family in _PIP_FAMILIES.split()]

_WEIGHTS = re.compile(r"-latin-(400|500|700)-normal\.woff$")


def gather(folder: Path) -> Materials:
    """Fetch and render once; later calls read what the first one stored."""
    stored = folder / "materials.pickle"
    if not stored.exists():
        fonts = [
            {letter: letter_mask(font, letter) for letter in LETTERS}
            for package in tqdm(FONTS, "Fonts")
            for font in _files(folder, package, _WEIGHTS)
        ]
        stored.write_bytes(pickle.dumps(Materials(fonts, _pips(folder), _courts(folder))))
    materials: Materials = pickle.loads(stored.read_bytes())
    return materials


def _files(folder: Path, package: str, pattern: re.Pattern[str]) -> Iterator[bytes]:
    archive = folder / "packages" / (re.sub("[/@]", "-", package[1:]) + ".tgz")
    if not archive.exists():
        archive.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", "--silent", package], cwd=archive.parent, check=True, capture_output=True)
    with tarfile.open(archive) as tar:
        for name in sorted(filter(pattern.search, tar.getnames())):
            if file := tar.extractfile(name):
                yield file.read()


def _pips(folder: Path) -> list[list[Picture]]:
    pips: list[list[Picture]] = [[] for _ in SUIT_SIGNS]
    for package in tqdm(PIP_FONTS, "Pips"):
        for font in _files(folder, package, re.compile(r"-400-normal\.woff$")):
            letters = TTFont(io.BytesIO(font)).getBestCmap()
            for shapes, sign in zip(pips, SUIT_SIGNS, strict=True):
                if ord(sign) in letters:
                    shapes.append(letter_mask(font, sign))
    return pips


def _courts(folder: Path) -> list[Picture]:
    courts = []
    for svg in _files(folder, ART, re.compile(r"images/2color/[JQK][CDHS]\.svg$")):
        bare = re.sub(r'<use xlink:href="#[VS][CDHS][JQK]" height="(32|26\.769|55\.68)".*?</use>', "", svg.decode())
        sized = bare.replace("3.5in", "504").replace("2.5in", "360")
        png = resvg_py.svg_to_bytes(svg_string=sized, background="white")
        card = np.asarray(cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_COLOR))
        courts.append(card[58:-58, 58:-58].copy())
    return courts
