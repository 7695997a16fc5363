"""The user of the page, as a script in the sandbox meets them."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from life.scripting import wire
from life.scripting.context import ScriptContext, User
from life.scripting.wire import Json
from life.world import World

_BURST_SECONDS = 0.25
_LEAST_SECONDS = 0.008
_SHARE_OF_TIME = 0.2
_LONGEST_STATUS = 2000


class _Ration:
    """Lets a few calls through at once, but keeps a tight loop of them from slowing the script."""

    def __init__(self) -> None:
        self._free_at = 0.0

    def spend(self, work: Callable[[], None]) -> bool:
        started = monotonic()
        if self._free_at > started + _BURST_SECONDS:
            return False
        work()
        cost = max(_LEAST_SECONDS, (monotonic() - started) / _SHARE_OF_TIME)
        self._free_at = max(self._free_at, started) + cost
        return True


class Visitor(User):
    """Where Python cannot wait for an answer, a question ends the run. The page then starts it
    again, with `answers` to the questions so far."""

    def __init__(
        self, send: Callable[[Json], None], wait: Callable[[Json], Any] | None, answers: list[Json]
    ) -> None:
        self._send, self._wait, self._answers = send, wait, answers
        self._answered = 0
        self.is_unanswered = False
        self._frames, self._lines = _Ration(), _Ration()
        self._unsent_status: str | None = None
        self._clipboard: str | None = None
        self._unseen: ScriptContext | None = None
        self._seen: World | None = None

    def show(self, text: str) -> None:
        self._unsent_status = text[:_LONGEST_STATUS]
        self._lines.spend(self.send_status)

    def send_status(self) -> None:
        if self._unsent_status is not None:
            self._send({"status": self._unsent_status})
        self._unsent_status = None

    def see(self, context: ScriptContext) -> None:
        self._unseen = context
        self._frames.spend(self._send_frame)

    def _send_frame(self) -> None:
        context, self._unseen = self._unseen, None
        if context:
            world = context.universe.world
            text = None if world == self._seen else wire.write_world(world)
            self._seen = world
            self._send({"frame": {"world": text} | looks(context)})
            self.send_status()

    def confirm(self, text: str, *, may_cancel: bool) -> bool:
        # A message is not worth running the whole script again.
        question = {"kind": "message", "prompt": text, "mayCancel": may_cancel}
        return not self._wait or self._answer_to(question) is not None

    def ask(self, prompt: str, initial: str, title: str) -> str | None:
        question = {"kind": "text", "prompt": prompt, "initial": initial, "title": title}
        answer = self._answer_to(question)
        if answer is not None:
            print(prompt.rstrip(), answer)
        return answer

    def clipboard(self) -> str | None:
        if self._clipboard is None:
            self._clipboard = self._answer_to({"kind": "clipboard", "prompt": ""})
        return self._clipboard

    def _answer_to(self, question: Json) -> str | None:
        self._send_frame()
        self.send_status()
        answer: str | None = None
        if self._wait:
            answer = self._wait(question)
        elif self._has_answer_to(question):
            answer = self._answers[self._answered]["answer"]
            self._answered += 1
        elif not self.is_unanswered:
            self.is_unanswered = True
            self._send({"question": question, "answered": self._answered})
        return answer

    def _has_answer_to(self, question: Json) -> bool:
        """A script that goes another way this time is asked afresh from there."""
        if self.is_unanswered or self._answered >= len(self._answers):
            return False
        return bool(self._answers[self._answered]["prompt"] == question["prompt"])


def looks(context: ScriptContext) -> Json:
    return {"view": wire.write_view(context.layer.view), "colours": context.layer.colours}
