"""Finds people's names in a sheet: the columns that hold them, and the totals and labels that are nobody."""

import re
from collections.abc import Sequence

from dealerassist.club.members import tidy_name
from dealerassist.formats.cells import DATE, FORMULA, Row, filled, joined, words

# Columns that together hold one name.
NameColumns = Sequence[int]

_WHOSE = r"((member|player|entrant)( ?s)? ?)?"
_FIRST = re.compile(rf"{_WHOSE}((first|given|christian|fore) ?(names?( s)?)?|vorname|prenom|nombre|voornaam)")
_LAST = re.compile(
    rf"{_WHOSE}((last|family|sur) ?(names?)?|second ?names?|nachname|familienname|apellidos?|achternaam)"
)
_WHOLE = re.compile(rf"{_WHOSE}((full|display|real|your) ?)?names?( .*)?|nom|naam|nome")
# Often the heading of a column of numbers, so it serves only where nothing better does.
_PERSON = re.compile(r"(member|player|entrant|participant|competitor|spieler|joueur|jugador|speler)s?|who|person")
_NICKNAME = re.compile(
    rf"{_WHOSE}((poker )?(nick|screen|user|poker|table|preferred) ?names?( .*)?|alias|handle|known as|a ?k ?a"
    r"|spitzname|pseudo|apodo)"
)
_NUMBERING = re.compile(r"^(#?\d+(st|nd|rd|th)?[.):]? +|\d+[.)](?=\D)|[-*•] +)")
_NO_NAME = re.compile(
    r"[\W\d_]*|.*@.*|#.*|.*:( .*)?|(\S+ ){6}.*|(\S+ ){2}.*[!?]|n/a|tb[acd]"
    r"|((grand |sub ?)?totals?|(last )?updated|as (of|at)|printed|exported|generated|page \d)\b.*",
    re.IGNORECASE,
)
# What may follow a name: an address, a telephone number, money, points or a tick.
_AFTER_NAME = re.compile(
    r"(?<=[^\W\d])[-–:, (<]+(\S+@\S+|\+?\d[-\d ]{7,}|[$£€]\d[\d.,]*|\d[\d.,]* ?(€|pts?|points?)|(un)?paid|[✅✔✓])\)?$"
)
_MEMBERSHIP_NUMBER = re.compile(r"[A-Z]{1,3}-?\d{3,}")
# It is all made of a label's words, but stands for somebody.
STAND_IN = re.compile(r"kitty|chip|(player|member|guest|entrant) (no )?\d+", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[*†]+ ?(= ?)?[a-z]+ [a-z]")
# Nobody's name is made of these words alone, though a "Gary Player" has one.
_LABEL = re.compile(
    r"((\d+\w{0,2}|no|nr|number|of|the|in|out|per|for|to|so|far|and|this|next|last|new|total|sum|average|avg|mean|count"
    r"|highest|lowest|best|top|date|venue|host|prize|money|pot|pool|fund|kitty|jackpot|rake|cash|buy|buyin|re|rebuy|add|on"
    r"|addon|fee|bount(y|ie)|paid|payout|balance|carried|forward|player|member|guest|entrant|entr(y|ie)|runner|field|size"
    r"|attendance|turnout|game|played|night|week|round|season|league|table|final|point|score|place|winner|winning|note"
    r"|key|rank|position|standing|result|chip|starting|stack|regular|reserve|waiting|list|division|group"
    r"|committee|first|second)s?( |$))+"
)


def name_columns(heading: Row) -> list[NameColumns]:
    """If these are headings: each place where a row may have its name, the best first."""
    texts = [words(cell.text) if not re.search(r"[,;|]", re.sub(r"\(.*\)", "", cell.text)) else "" for cell in heading]
    if any(map(_is_label, texts)):
        # With no other heading beside it, it is somebody called Nick.
        texts = ["nickname" if text == "nick" else text for text in texts]
    first, last, whole, person, nickname = (
        [at for at, text in enumerate(texts) if each.fullmatch(text)][:1]
        for each in (_FIRST, _LAST, _WHOLE, _PERSON, _NICKNAME)
    )
    # With no "Last" beside it, "First" is a place.
    first = [at for at in first if last or texts[at] != "first"]
    # Beside "Player", "Entrants" is a count.
    person = [at for at, text in enumerate(texts) if _PERSON.fullmatch(text) and not text.endswith("s")][:1] or person
    if first and last:
        found = [first + last, whole, person, nickname]
    elif whole and texts[whole[0]] in ("name", "nom", "naam", "nome"):
        # "Vorname, Name" and "Name, Surname" are halves too. "Full name, First name" is not.
        found = [first + whole + last, person, nickname]
    else:
        found = [whole, person, first, nickname, last]
    return [columns for columns in found if columns]


def heading_rank(row: Row) -> int:
    """A title such as "Members" gives way to the real headings under it."""
    found = name_columns(row)
    is_bare = len(filled(row)) == 1 and _PERSON.fullmatch(words(joined(row)))
    return len(found[0]) + (not is_bare) if found else 0


def name_in(row: Row, places: Sequence[NameColumns]) -> str:
    """Empty if the row names nobody. One who has no name on the list goes by their nickname."""
    found: list[str] = []
    for cells in ([row[at] for at in columns] for columns in places):
        if not found and (formula := next((cell for cell in cells if cell.text == FORMULA), None)):
            raise formula.refusal("")
        name = tidy_name(_AFTER_NAME.sub("", _NUMBERING.sub("", joined(cells))))
        if re.search(r"[^\W\d_]", name):
            is_nobody = _is_label(name) or _NO_NAME.fullmatch(name) or DATE.fullmatch(name)
            found.append("" if is_nobody or _FOOTNOTE.match(cells[0].text) else name)
    return min(found, key=lambda name: bool(_MEMBERSHIP_NUMBER.fullmatch(name)), default="")


def _is_label(text: str) -> bool:
    """Words such as "Prize pot" or "No. of players"."""
    plain = words(re.sub(r"\(.*\)", "", text))
    return not STAND_IN.fullmatch(plain) and bool(re.search("[a-z]{2}", plain) and _LABEL.fullmatch(plain))
