"""Which seats and amounts of an announcement survive in a recogniser's transcript."""

import re
from decimal import Decimal

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_VALUES = {word: value for value, word in enumerate([*_SMALL.split(), "seventeen", "eighteen", "nineteen"])}
_VALUES |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80}
_VALUES |= {"ninety": 90}
_SCALES = {"hundred": 100, "thousand": 1_000, "million": 1_000_000}
_HOMOPHONES = {"won": "1", "to": "2", "too": "2", "for": "4", "fore": "4", "ate": "8"}
_FIGURE = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?"


def facts(caption):
    """The seats and amounts in a caption, which has them in figures."""
    return [Decimal(figure.replace(",", "")) for figure in re.findall(_FIGURE, caption)]


def numbers_heard(transcript):
    """Every number in a transcript, in figures or words. A homophone ("for") counts only straight after "seat"."""
    text = re.sub(
        rf"(seats? )({'|'.join(_HOMOPHONES)})\b", lambda match: match[1] + _HOMOPHONES[match[2]], transcript.lower()
    )
    # A value below `room` continues the last number, as "five" does after "twenty". No room means it has ended.
    numbers, room, after_scale = [], 0, False
    for token in re.findall(rf"{_FIGURE}|[a-z]+|[.,;:?!]", text):
        if token in _SCALES and room:
            scale = _SCALES[token]
            numbers[-1] += numbers[-1] % 1_000 * (scale - 1) if scale > 100 else numbers[-1] % 100 * 99
            room, after_scale = scale, True
        elif token in _VALUES or token[0].isdigit():
            value = Decimal(_VALUES.get(token, token.replace(",", "")))
            if value < room and (after_scale or token in _VALUES):
                numbers[-1] += value
            else:
                numbers.append(value)
            room = 10 if _VALUES.get(token, 0) >= 20 else 1
            after_scale = False
        elif not (token == "and" and after_scale):
            room, after_scale = 0, False
    return numbers


def marks(captions, transcript):
    """For each caption, whether each of its facts was heard, by the longest alignment that keeps their order."""
    wanted = [fact for caption in captions for fact in facts(caption)]
    heard = numbers_heard(transcript)
    best = [frozenset()] * (len(heard) + 1)
    for place, fact in enumerate(wanted):
        row = [frozenset()]
        for column, number in enumerate(heard):
            matched = best[column] | {place} if fact == number else frozenset()
            row.append(max(best[column + 1], row[-1], matched, key=len))
        best = row
    places = iter(range(len(wanted)))
    return [[next(places) in best[-1] for _ in facts(caption)] for caption in captions]
