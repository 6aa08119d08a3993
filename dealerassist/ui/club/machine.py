"""The forms about this machine: how its screen looks, and its backups."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from pathlib import Path

from dealerassist.commands.controls import FileUse, UseFile
from dealerassist.poker.moves import SEATS
from dealerassist.storage import backup
from dealerassist.ui.context import Context
from dealerassist.ui.effects import take
from dealerassist.ui.files import FileChooser
from dealerassist.view.forms import Form, Group, Labelled, Offers, Switch, Words, choice, confirm, remark, row
from dealerassist.view.offers import Destination, Effect, Go, Keep, Kind, Note, Offer, Scene

_MOST_REPLACED = 6


def display_form(ui: Context, _scene: Scene) -> Form:
    now = ui.settings.value

    def switch(setting: str, label: str, note: str) -> Switch:
        return Switch(setting, label, getattr(now, setting), lambda on: Keep({setting: on}), note)

    chairs = {None: "Own chair"} | {seat: f"Seat {seat}" for seat in SEATS}
    chair = choice("chair", chairs, now.dealer_chair, lambda seat: Keep({"dealer_chair": seat}), columns=6)
    themes = choice("theme", {"dark": "Dark", "light": "Light"}, now.theme, lambda name: Keep({"theme": name}))
    turned = Labelled("The dealer sits in", chair, "The drawing turns to this chair. Seat numbers do not change.", 800)
    looks = [
        Labelled("Colours", themes, "Light is easier to read in daylight.", 400),
        switch("four_colour", "Four-colour deck", "Clubs are green and diamonds are blue."),
        switch("left_handed", "Left-handed", "The buttons move to the left of the screen."),
    ]
    return Form("display", "Display", [Group("", [turned]), Group("", looks)])


def backup_form(ui: Context, _scene: Scene) -> Form:
    form = partial(Form, "backup", "Back up and restore")
    if ui.data is None:
        return form([Words("Nothing is being stored, so there is nothing to back up.")])

    def back_up(target: Path) -> None:
        done = Note(f"Backed up to {target.name if ui.stage.tablet else target}")
        take(ui, (UseFile(FileUse.BACK_UP, str(target)), done))

    def choosing(title: str, then: Callable[[Path], object], name: str = "") -> Effect:
        return lambda _: ui.open(FileChooser(ui, title, then, [".zip"], name))

    name = f"dealerassist-backup-{date.today()}.zip"
    save = row(Offer("back-up", "Back up now", choosing("Back up to", back_up, name), kind=Kind.PRIMARY))
    holds = "Every evening, the settings, the registered decks and the camera's set-up. Keep it on a memory stick."
    browse = choosing("Restore from", lambda path: take(ui, _restoring(path.name, path)))
    choose = row(Offer("restore", "Choose a backup", browse))
    restore = Labelled("Go back to a backup", choose, "It happens at once. What is here now is kept, and listed below.")
    replaced = []
    for path in backup.replaced(ui.data)[:_MOST_REPLACED]:
        when = f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y, %H:%M}"
        ask = _restoring(f"what was here on {when}", path)
        replaced.append(Offer(f"replaced-{path.stem}", "Bring back", ask, when))
    where = remark("The data is on the serving machine." if ui.stage.tablet else f"The data is in {ui.data}")
    saving = Group("Back up", [Labelled("Everything, in one file", save, holds)])
    return form([saving, Group("Restore", [restore, Offers(replaced, "What a restore replaced")]), where])


def _restoring(what: str, path: Path) -> Effect:
    why = "It takes the place of all that is here, at once. Back up will list that, so it can be brought back."
    restore = UseFile(FileUse.RESTORE, str(path)), Go(Destination.FIRST_PAGE), Note("The backup is restored.")
    return confirm(f"Restore {what}?", [why], "Restore", restore)
