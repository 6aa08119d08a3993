"""The one controller, used alike by the app and the command line."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from dealerassist.announce.sentences import Detail, Sentence, always, without_teaching
from dealerassist.club import announcements, commands, moves
from dealerassist.club import questions as books_questions
from dealerassist.club.battery import Battery
from dealerassist.club.entries import Step
from dealerassist.club.season import League
from dealerassist.club.timekeeper import SAVE_EVERY, TimeSource, system_time
from dealerassist.commands import controls, steps, typed
from dealerassist.commands.controls import FileUse
from dealerassist.evening import files, history, mending
from dealerassist.evening.desks import AS_DESK, FromDesk, FromTable, RoomPart
from dealerassist.evening.devices import DeviceOptions, Devices
from dealerassist.evening.faults import Faults
from dealerassist.evening.followers import Followers
from dealerassist.evening.reply import DEALER, ROOM, TABLE, Narrator, Reply
from dealerassist.evening.room import Room
from dealerassist.evening.tonight import Tonight, note_part
from dealerassist.formats.uids import parse_uid
from dealerassist.health import Health, Light, Part
from dealerassist.listen.phrase import Phrase
from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.room.join import Join
from dealerassist.storage import backup, settings_file
from dealerassist.storage.archive import Archive
from dealerassist.storage.journal import Journal
from dealerassist.storage.settings import Settings, open_settings
from dealerassist.table import entries, questions
from dealerassist.table.entries import Command, Origin
from dealerassist.table.ledger import Ledger
from dealerassist.table.prompts import Follower, Prompt
from dealerassist.table.state import Table
from dealerassist.view.offers import Scene

Result = TypeVar("Result")
_CHECK_EVERY = 2
FAULT = "That did not go in, because of a fault in the app. Nothing has changed."


class Evening:
    """Owns the journal, the settings, the devices and the books.

    `do` carries out a command and gives a `Reply`, and `tell` captions and speaks that. Whoever drives the evening also
    calls `tell` when woken, and `tick` often. All of that is on one thread: devices only post reports.
    """

    def __init__(
        self,
        data: Path | None = None,
        devices: DeviceOptions | None = None,
        *,
        awards_at_once: bool = False,
        now: TimeSource = system_time,
    ) -> None:
        """With no `data` nothing is stored. With `awards_at_once`, the entry that completes a showdown confirms it.

        Raises a `Refusal` for an unusable option, or for data that is in use or from a newer version.
        """
        self.data, self._awards_at_once, self._now = data, awards_at_once, now
        # Called on a device's thread when there is something to `tell`.
        self.wake: Callable[[], object] = lambda: None
        # While the floor holds the game, nothing is spoken.
        self.holding = False
        self._warned: set[str] = set()
        self._checked_at = now().steady
        self._part: RoomPart | None = None
        with ExitStack() as opened:
            # First, because it takes the lock on the data.
            self.journal = Journal(data)
            opened.callback(lambda: self.journal.close())
            self._history = history.resume(self.journal, data)
            self.faults = opened.enter_context(closing(Faults(data)))
            self.settings = open_settings(data)
            self._follow_settings(self.settings.value)
            self.settings.watch(self._follow_settings)
            self.followers = Followers(self.faults, lambda: self.table, self.do, lambda: self.wake())
            self.devices = Devices(devices, data, self.faults, self.followers.attach)
            opened.callback(self.devices.close)
            self.battery = Battery(now)
            self.followers.attach(self.battery)
            self._open_tonight()
            opened.callback(lambda: self.desk.keeper.save())
            self.room = opened.enter_context(closing(Room(data, lambda: self.wake(), now)))
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        self.devices.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.wake = lambda: None
        self._opened.close()
        settings_file.save_again(self.data)

    # The position.

    @property
    def ledger(self) -> Ledger:
        return self._history.ledger

    @property
    def table(self) -> Table:
        return self.ledger.table

    @property
    def last_command(self) -> Step | None:
        place = self._history.last_command
        return None if place is None else self._history.steps[place]

    @property
    def state(self) -> Scene:
        return self._tonight.state

    @property
    def scene(self) -> Scene:
        return replace(self.state, prompts=self.prompts())

    @property
    def archive(self) -> Archive:
        return self._history.archive

    def league(self, is_provisional: bool = False) -> League:
        return self.archive.league(self.desk.books, is_provisional=is_provisional)

    def state_of(self, earlier: int) -> Scene:
        """An earlier evening's books, as a desk has them."""
        return self._tonight.mending.scene(earlier, self.state)

    def prompts(self) -> tuple[Prompt, ...]:
        return *self._tonight.prompts(is_linked=self.room.table is not None), *self.followers.prompts()

    def healths(self) -> dict[Part, Health]:
        """A light for each device in use, and one for saving while that fails."""
        is_failing = self.journal.trouble and not self.journal.is_saved
        saving = {Part.SAVING: Health(Light.FAULT, self.journal.trouble)} if is_failing else {}
        return self.devices.healths() | self.room.healths() | saving

    def new_warnings(self) -> list[str]:
        """Trouble with storage, and parts that have gone dark: each once, when it arises."""
        dark = (f"The {name.lower()} stopped after a fault. Play goes on." for name in self.faults.dark.values())
        unsaved = (each.trouble for each in settings_file.in_use(self.data))
        warned, self._warned = self._warned, {self.journal.trouble, *unsaved, *dark} - {""}
        return sorted(self._warned - warned)

    # Commands. One that is refused, or that raises, changes nothing.

    def do(self, command: Command, origin: Origin = Origin.ENTERED, source: str = DEALER) -> Reply:
        return self._contained(lambda: self._do(command, origin, source), source, command)

    def run(self, line: str, source: str = DEALER, earlier: int | None = None) -> Reply | None:
        """The reply to one typed line, or None if it holds no command. A desk's commands are for the books."""

        def read() -> Reply | None:
            if earlier:
                mend = typed.parse(line, self.state_of(earlier), for_books=True)
                return self.do(commands.InEvening(earlier, mend), source=source) if mend else None
            command = typed.parse(line, self.state, for_books=source != DEALER)
            if command == entries.Award() and not steps.allows(command, self.state):
                # What the cards cannot say, the dealer may have said aloud.
                heard = (each.entry for prompt in self.prompts() if prompt.awaited for each in prompt.answers)
                command = next((each for each in heard if isinstance(each, entries.Award)), command)
            return self.do(command, source=source) if command else None

        return self._contained(read, source)

    def _contained(self, act: Callable[[], Result], source: str, command: Command | None = None) -> Result | Reply:
        try:
            try:
                return act()
            except Refusal as refusal:
                remedies = questions.remedies(self.table, command, refusal) if command else ()
                return Reply(self.table, source, error=str(refusal), remedies=remedies)
        except Exception as error:
            self.faults.record(f"An entry from the {source}", error)
            return Reply(self.table, source, error=FAULT)

    def _do(self, command: Command, origin: Origin, source: str) -> Reply:
        match command:
            case controls.Repeat():
                # Asked for, so it is spoken at every level.
                said = without_teaching(moves.repeat(self.table, self.desk.followed))
                return Reply(self.table, source, said, said)
            case entries.Deal(abandon) if steps.ends_hand_first(self.state, abandon=abandon):
                done = self._do(entries.HandDone(), origin, source)
                dealt = self.do(command, origin, source)
                return replace(dealt, said=(*done.said, *dealt.said), speech=(*done.speech, *dealt.speech))
            case controls.ShowStandings():
                league = self.league()
                return Reply(self.table, source, tuple(announcements.standings(league)), league=league)
            case commands.InEvening(_, inner) if mending.is_for_club(inner, self.last_command):
                return self._do(inner, origin, source)
            case controls.UseFile(FileUse.RECORDING, path):
                return self._hear_file(path)
            case controls.SayWords(words):
                follower = self.devices.microphone.follower
                heard = self._hear_phrase(follower, follower.plainly(words))
                return replace(heard, source=source) if heard else Reply(self.table, source)
            case controls.UseFile(FileUse.RESTORE, path):
                return self._announce(self._restore(path), source)
        with self.journal.one_transaction():
            booked, sentences = self._history.now.booked, list(self._take(command, origin))
            following = self._tonight.keep_up(places_were_said=len(self._history.now.booked) > len(booked))
        # The books and the table that follows them may both have it to say.
        told = {each.caption for each in sentences}
        return self._announce([*sentences, *(each for each in following if each.caption not in told)], source)

    def _take(self, command: Command, origin: Origin) -> Iterable[Sentence]:
        match command:
            case controls.Tell(sentences):
                return sentences
            case controls.NewEvening():
                return self._new_evening(command)
            case controls.SetVoice(detail):
                self.detail = detail
                return ()
            case controls.Tag(text):
                if (uid := parse_uid(text)) is None:
                    raise Unreadable("A tag is a UID in hexadecimal.")
                return [each for reply in self.hear(self.devices.shoe.follower, uid) for each in reply.said]
            case controls.See(reading):
                picture = self.devices.picture
                said = self._take(commands.Together(tuple(picture.see(reading, self.table))), Origin.SENSED)
                return [*said, *picture.sentences(self.table)]
            case controls.UseFile():
                then, notes = files.read(command, self.state, self.data)
                return [*self._take(then, origin), *(Sentence(note, "") for note in notes)]
        return self._tonight.take(command, origin)

    def _announce(self, sentences: Iterable[Sentence], source: str) -> Reply:
        """The quiet voice still captions all that the standard one says."""
        said = tuple(each for each in sentences if each.level <= max(self.detail, Detail.STANDARD))
        return Reply(self.table, source, said, tuple(each for each in said if each.level <= self.detail))

    # Other evenings, and the room.

    def take_part(self, part: RoomPart | None) -> None:
        """Be a room's desk or one of its tables, or with None alone. Whatever else was played goes into the history."""
        self._part = part
        if self.desk.has(part):
            return
        # A desk keeps what was entered in the books while it had no room.
        is_free = self.desk.has(None) and not self.table.guests and (part == AS_DESK or not self._history.now.booked)
        with self.journal.one_transaction():
            self._begin(is_new=not is_free)

    def hear_room(self, news: FromTable | FromDesk) -> Reply | None:
        """Take what another machine has sent. None if it comes to nothing."""

        def hear() -> Reply | None:
            table, state = self.table, self.desk.state
            with self.journal.one_transaction():
                said = self.desk.hear(news)
                due = self._pass_time(is_news=isinstance(news, FromDesk) and news.state != state)
            has_changed = said is not None or due or self.table != table
            return self._announce([*(said or ()), *due], source) if has_changed else None

        source = ROOM if isinstance(news, FromDesk) else TABLE
        return self._contained(hear, source)

    def rejoin_room(self) -> None:
        """Take up the part that this machine last had. Raises a `Refusal`."""
        last = self.room.settings.value
        if self.desk.has(AS_DESK):
            self.take_part(self.room.host())
        elif last.join and not self.room.table:
            self.take_part(self.room.join(Join.parse(last.join), last.table))

    def _new_evening(self, command: controls.NewEvening) -> list[Sentence]:
        before = self.state
        made = steps.opening(command, before)
        left_open = list(books_questions.still_open(before.books, before.table, is_finishing=False))
        self._begin(is_new=True)
        if made:
            self._tonight.recorder.add(made, Origin.ENTERED, fixed=True)
            self.settings.change(draft=None)
        return [] if made else [always("A new evening."), *(Sentence(f"Left open: {each}", "") for each in left_open)]

    def _begin(self, *, is_new: bool) -> None:
        if is_new:
            self.desk.keeper.pause(until_deal=True)
            self._history = history.next_evening(self._history, self.desk.books)
        note_part(self._history, self._part, self.desk, self._now)
        self._open_tonight()
        self.followers.follow([None])
        self._tonight.keep_up()

    def _open_tonight(self) -> None:
        self._tonight = Tonight(
            self._history, self.settings, self.followers, self.league, self._now, awards_at_once=self._awards_at_once
        )
        self.desk = self._tonight.desk
        self._part = AS_DESK if self.desk.has(AS_DESK) else self._part
        # Old announcements are not spoken again on a restart, but the position is there to read.
        self.narrator = Narrator(self.table, self.do(controls.Repeat()).said if self.table.hand else ())

    def _restore(self, path: str) -> list[Sentence]:
        """The journal and the devices are opened again, as at a start. Only the voice carries on."""
        if self.data is None:
            raise Refusal("Nothing is being stored, so there is nowhere to restore to.")
        backup.stage(Path(path).expanduser(), self.data)
        self.desk.keeper.save()
        was_linked = self.room.end is not None
        for each in (self.room, self.journal):
            each.close()
        try:
            kept = backup.finish_restore(self.data)
        finally:
            self.journal = Journal(self.data)
            self._history = history.resume(self.journal, self.data)
            for settings in settings_file.in_use(self.data):
                settings.reload()
            self.followers.keep_only(lambda each: each is self.battery)
            self.devices.restart()
            self._open_tonight()
            if was_linked:
                self.rejoin_room()
        notes = [Sentence(f"What was here is kept as {kept.name}.", "")] if kept else []
        return [always("The backup is restored."), *notes]

    # Telling the table, and hearing the devices.

    def tell(self, *replies: Reply) -> list[Reply]:
        """Caption and speak these replies, with all that the devices then add. Gives what they added."""
        sensed = self.followers.enter_what_is_sure()
        for follower, report in self.followers.reports():
            sensed += self.hear(follower, report)
        if replies or sensed:
            speech = self.narrator.tell([*replies, *sensed])
            if self.devices.speaks and not self.holding:
                with self.faults.contained(self.devices.voice, Part.VOICE):
                    self.devices.voice.say(speech)
        return sensed

    def tick(self) -> list[Reply]:
        """Let time pass. Tells and gives what the clock and the room have to say, and anything that follows from it."""
        self._check_storage()
        table, said, source = self.table, self._pass_time(), self.desk.source
        replies = [self._announce(said, source)] if said or (source == ROOM and self.table is not table) else []
        if self.room not in self.faults.dark:
            with self.faults.contained(self.room, "link to the room"):
                replies += self._exchange()
        return [*replies, *self.tell(*replies)] if replies else []

    def hear(self, follower: Follower[Any], report: object) -> list[Reply]:
        if not isinstance(report, Phrase):
            return self.followers.hear(follower, report)
        reply = self._hear_phrase(follower, report)
        return [reply, *self.followers.enter_what_is_sure()] if reply else []

    def _hear_phrase(self, follower: Follower[Any], phrase: Phrase) -> Reply | None:
        from dealerassist.evening import hearing

        said = self.narrator.said
        return self.followers.ask(follower, hearing.take, phrase, follower, lambda: self.state, said, self.do)

    def _hear_file(self, path: str) -> Reply:
        """One reply for the whole recording."""
        microphone, replies = self.devices.microphone, list[Reply]()
        for phrase in files.phrases(path, microphone):
            if heard := self.hear(microphone.follower, phrase):
                replies += [*heard, *self.tell(*heard)]
        said = tuple(each for reply in replies for each in reply.said)
        return Reply(self.table, DEALER, said, heard=tuple(each for reply in replies for each in reply.heard))

    def _pass_time(self, *, is_news: bool = False) -> list[Sentence]:
        keeper, books = self.desk.keeper, self.desk.books
        keeper.save(if_older_than=SAVE_EVERY)
        if keeper.stored_clock.running and (self.table.cash or books.winner or books.finished):
            keeper.pause(until_deal=True)
        with self.journal.one_transaction():
            if self.desk.must_start_afresh:
                self._begin(is_new=True)
            said = self._tonight.keep_up(is_news=is_news)
        return [*said, *self._tonight.in_a_lull(at_once=is_news)]

    def _exchange(self) -> list[Reply]:
        replies = []
        if end := self.room.end:
            replies = [reply for news in end.receive(self.room.arrived(), self.desk) if (reply := self.hear_room(news))]
            said = end.send(self.desk)
            if said or (said is not None and not replies):
                replies.append(self._announce(said, TABLE if self.room.desk else ROOM))
        for watcher in list(self.room.watchers):
            watcher()
        return replies

    def _check_storage(self) -> None:
        if (now := self._now().steady) - self._checked_at >= _CHECK_EVERY and self.journal not in self.faults.dark:
            self._checked_at = now
            with self.faults.contained(self.journal, "check of the disk"):
                self.journal.check()
                settings_file.save_again(self.data)

    def _follow_settings(self, settings: Settings) -> None:
        self.detail = Detail[settings.voice_level.upper()]
