"""The parts that follow the table, the one queue by which their threads reach it, and what their reports come to."""

from collections.abc import Callable, Iterator, Sequence
from queue import SimpleQueue
from typing import Any, TypeVar

from dealerassist.evening.faults import Faults
from dealerassist.evening.reply import Reply
from dealerassist.table.entries import Command, Origin
from dealerassist.table.page import Line
from dealerassist.table.prompts import Follower, Prompt
from dealerassist.table.state import Table

Posted = TypeVar("Posted")
Result = TypeVar("Result")
Do = Callable[[Command, Origin, str], Reply]


class Followers:
    """A follower that raises is left out from then on."""

    def __init__(self, faults: Faults, table: Callable[[], Table], do: Do, wake: Callable[[], object]) -> None:
        self.faults, self._table, self._do, self._wake = faults, table, do, wake
        self._attached: list[Follower[Any]] = []
        self._queue: SimpleQueue[tuple[Follower[Any], Any]] = SimpleQueue()

    def __iter__(self) -> Iterator[Follower[Any]]:
        return (follower for follower in self._attached if follower not in self.faults.dark)

    def attach(self, follower: Follower[Posted]) -> Callable[[Posted], None]:
        """Let a device take part. It may call the function returned from any thread."""

        def post(report: Posted) -> None:
            self._queue.put((follower, report))
            self._wake()

        self._attached.append(follower)
        self.ask(follower, follower.follow, self._table(), None)
        return post

    def keep_only(self, kept: Callable[[Follower[Any]], bool]) -> None:
        self._attached = list(filter(kept, self._attached))

    def follow(self, lines: Sequence[Line | None]) -> None:
        """None is a correction, an undo or a new evening, after which they must look at the table afresh."""
        for follower in self:
            for line in lines:
                self.ask(follower, follower.follow, line.after if line else self._table(), line.entry if line else None)

    def prompts(self) -> list[Prompt]:
        return [prompt for follower in self for prompt in self._prompts_of(follower)]

    def reports(self) -> Iterator[tuple[Follower[Any], Any]]:
        while not self._queue.empty():
            yield self._queue.get()

    def hear(self, follower: Follower[Posted], report: Posted) -> list[Reply]:
        """A reply for each entry that the report leads to, or an empty one if it only raises a new question."""
        asked = {each.text for each in self._prompts_of(follower)}
        self.ask(follower, follower.hear, report, self._table())
        if replies := self.enter_what_is_sure():
            return replies
        is_asking = any(each.text not in asked for each in self._prompts_of(follower))
        return [Reply(self._table(), follower.source)] if is_asking else []

    def enter_what_is_sure(self) -> list[Reply]:
        replies = []
        for follower in self:
            while entry := self.ask(follower, follower.next_entry, self._table()):
                reply = self._do(entry, Origin.SENSED, follower.source)
                if reply.error:
                    break
                replies.append(reply)
        return replies

    def ask(
        self,
        follower: Follower[Any],
        method: Callable[..., Result],
        *arguments: object,
        passing: type[Exception] | tuple[()] = (),
    ) -> Result | None:
        """Call one of the follower's methods inside the boundary. None if the follower is dark, or goes dark."""
        if follower in self.faults.dark:
            return None
        try:
            return method(*arguments)
        except passing:
            raise
        except Exception as error:
            self.faults.darken(follower, follower.source, error)
            return None

    def _prompts_of(self, follower: Follower[Any]) -> Sequence[Prompt]:
        return self.ask(follower, follower.prompts, self._table()) or ()
