"""A user does everything in any order, and can always get back a board that they made.

The model knows nothing of documents or undo stacks. It only watches the screen.
"""

from collections import Counter
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import life
from life.app import protocol
from tests.app.page import Page, fields, left, wire
from tests.app.samples import OPENING

PATTERNS = ["bo$2bo$3o!", "2o$obo$bo!", "b2o$2o$bo!", "2o3b2o3b2o$2o3b2o3b2o!", "2o!"]
SELECTION_EDITS = [
    ("selection.clear", {"outside": True}),
    ("selection.clear", {"outside": False}),
    ("selection.invert", {"state": 1}),
    ("selection.fill", {"density": 1, "symmetry": "none"}),
    ("selection.advance", {"generations": "1"}),
]
NEW_BOARDS = [("edit.clear", {}), ("edit.fill", {"area": wire(0, 0, 3, 3), "density": 1})]
SETTINGS = [
    ("edit.rename", {"name": "Mine"}),
    ("rules.set_rule", {"notation": "HighLife"}),
    ("rules.set_rule", {"notation": "Life"}),
    ("rules.convert", {"to": "super"}),
    ("rules.convert", {"to": "twoState"}),
    ("rules.set_board", fields("T", 8, 8)),
    ("rules.set_board", fields("", 0, 0)),
]
FRAMING = {"middle": (0, 0), "zoom": 8, "screen": (0, 0)}
NOTE_EDITS = [
    ("notes.move", {"mark": 0, "points": [(2, 2)]}),
    ("notes.retype", {"mark": 0, "text": "Other"}),
    ("notes.time", {"mark": 0, "first": "1", "last": "5"}),
    ("notes.follow", {"mark": 0, "travels": False}),
    ("notes.remove", {"mark": 0}),
    ("notes.change_stop", {"view": 0, "framing": FRAMING | {"zoom": 2}}),
    ("notes.remove_stop", {"view": 0}),
]
REFUSALS = {"error.cancelled", "error.selection.none", "error.paste.outside", "error.time.before"}
REFUSALS |= {"error.layers.full"}
USED = Counter()

places = st.integers(-6, 6)
boxes = st.tuples(places, places, st.integers(1, 9), st.integers(1, 9))
turns = st.sampled_from(["rotateLeft", "rotateRight", "flipX", "flipY"])
patterns = st.sampled_from(PATTERNS)


class Board(NamedTuple):
    generation: int
    cells: frozenset


def world_on(page):
    return life.read(page.call("files.export", format="mc")["text"])


def board_on(page):
    world = world_on(page)
    return Board(world.generation, frozenset(world.pattern))


def is_found(board, saved):
    """By opening a saved board, and going to the generation or pressing Reset."""
    page = Page()
    page.call("board.set_engine", name="python")
    page.open_saved(saved, resumes=False)
    page.call("time.go", to=str(board.generation), at_most=True)
    if board_on(page) == board:
        return True
    page.call("time.reset")
    return board_on(page) == board


class User(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.shelf = {}
        self.owed = set()
        """What the user has made, and has not edited further or undone."""
        self.made = set()
        self.owed_when_seen = {}
        self.found = {}
        self.behind = {}
        """What each board showed when it left the front, by its document."""
        self.gestures = 0
        self.tries_undo = False
        self.start()
        self.call("files.welcome", name="", first=True, data=OPENING)
        self.watch()
        self.call("edit.clear")

    @initialize(tries_undo=st.booleans())
    def choose_habits(self, tries_undo):
        self.tries_undo = tries_undo

    def start(self):
        self.page = Page()
        self.page.shelf = self.shelf
        self.call("storage.watch")
        self.call("board.set_engine", name="python")
        self.lifted = self.script = None

    def call(self, op, **parameters):
        """Whether it was accepted."""
        USED[op] += 1
        reply = self.page.wait(self.page.send(op, **parameters))
        assert reply.get("error", {"key": "error.cancelled"})["key"] in REFUSALS
        return "error" not in reply

    def change(self, op, **parameters):
        """A command that may change the board, which is then one step of undo and redo."""
        before = world_on(self.page)
        is_accepted = self.call(op, **parameters)
        if (after := world_on(self.page)) != before:
            assert is_accepted
            if self.tries_undo and self.page.status["floating"] is None:
                self.call("time.undo")
                assert world_on(self.page) == before
                self.call("time.redo")
                assert world_on(self.page) == after
        return is_accepted

    def edit(self, op, **parameters):
        """A change by hand. It replaces the board that it is made to, unless it leaves nothing."""
        before = board_on(self.page)
        is_accepted = self.change(op, **parameters)
        if (after := board_on(self.page)) != before:
            if after.cells or op == "edit.draw":
                self.owed.discard(before)
            if after.cells:
                self.owed.add(after)
                self.made.add(after)
        return is_accepted

    # Drawing and selecting

    @rule(path=st.lists(st.tuples(places, places), min_size=1, max_size=3), toggle=st.booleans())
    def draw(self, path, toggle):
        self.gestures += 1
        self.edit("edit.draw", stroke=self.gestures, path=path, state=1, toggle=toggle)

    @rule(generations=st.integers(1, 3), x=places, y=places)
    def step_and_draw(self, generations, x, y):
        self.step(generations)
        self.watch()
        self.draw([(x, y), (x + 2, y)], toggle=False)

    @rule(x=places, y=places)
    def begin_a_stroke_that_becomes_a_pinch(self, x, y):
        self.gestures += 1
        before = board_on(self.page)
        self.call("edit.draw", stroke=self.gestures, path=[(x, y)], state=1, toggle=True)
        self.call("edit.retract", stroke=self.gestures)
        assert board_on(self.page) == before

    def select(self, box):
        self.call("selection.set", box=wire(*box)) if box else self.call("selection.all")

    @rule(op=st.sampled_from(["selection.all", "selection.shrink"]))
    def reselect(self, op):
        self.call(op)

    @rule(box=st.none() | boxes, how=turns)
    def turn_the_selection(self, box, how):
        self.select(box)
        self.edit("selection.turn", how=how)

    @rule(box=st.none() | boxes, request=st.sampled_from(SELECTION_EDITS))
    def change_the_selection(self, box, request):
        self.select(box)
        self.edit(request[0], **request[1])

    @rule(box=st.none() | boxes)
    def cut(self, box):
        self.select(box)
        self.edit("clipboard.copy", cut=True)

    # Floats

    @rule(text=patterns, may_open=st.booleans())
    def paste(self, text, may_open):
        self.lifted = None
        self.change("clipboard.paste", data=text, may_open=may_open)

    @rule(box=boxes)
    def lift(self, box):
        self.select(box)
        if self.call("clipboard.lift"):
            board = board_on(self.page)
            self.lifted = board, {cell for cell in board.cells if life.Rect(*box).holds(*cell)}

    @rule(how=st.sampled_from(["drop", "step", "offset", "rotateLeft", "flipX"]))
    def handle_the_float(self, how):
        before = board_on(self.page)
        if not self.page.status["floating"]:
            self.lift((-6, -6, 9, 9))
        self.lifted = None
        if how in ("step", "drop"):
            self.call(f"clipboard.{how}")
        elif how == "offset":
            self.call("clipboard.offset", dx="", dy="", dt="3")
        else:
            self.call("clipboard.turn", how=how)
        assert board_on(self.page) == before

    @precondition(lambda self: self.lifted or self.page.status["floating"])
    @rule(dx=places, dy=places, again=st.booleans())
    def land(self, dx, dy, again):
        before, lifted, self.lifted = board_on(self.page), self.lifted, None
        is_landed = self.edit("clipboard.land", dx=dx, dy=dy, mode="or", again=again)
        if is_landed and lifted:
            board, taken = lifted
            assert before == board, "a move outlived the board that it began on"
            source = world_on(self.page).topology.source
            moved = {source(x + dx, y + dy) for x, y in taken}
            assert board_on(self.page).cells == board.cells - taken | moved

    # Time

    @rule(generations=st.integers(1, 4))
    def step(self, generations):
        self.change("time.advance", generations=str(generations))

    @rule(to=st.sampled_from(["-1", "-3", "0", "+2"]))
    def go(self, to):
        self.change("time.go", to=to)

    @rule(power=st.integers(0, 2))
    def play(self, power):
        self.call("speed", steps_per_second=60, power=power)
        self.call("play")
        self.call("frame", area=wire(0, 0, 1, 1), shrink=0)
        self.call("pause")

    @rule(generation=st.integers(0, 9))
    def catch_up_with_first_light(self, generation):
        self.call("play")
        self.call("time.play_to", generation=str(generation))
        self.call("pause")

    @rule()
    def reset(self):
        self.change("time.reset")

    @rule(op=st.sampled_from(["time.undo", "time.undo", "time.redo"]))
    def undo(self, op):
        self.call(op)
        board = board_on(self.page)
        assert board in self.owed_when_seen, "this board was never on the screen"
        self.owed &= self.owed_when_seen[board]
        self.owed |= {board} & self.made & self.owed_when_seen[board]

    # The whole board

    @rule(text=patterns, is_address=st.booleans())
    def open(self, text, is_address):
        self.change("files.load", data=text, is_address=is_address)

    @rule(request=st.sampled_from(NEW_BOARDS))
    def start_afresh(self, request):
        self.change(request[0], **request[1])

    @rule(request=st.sampled_from(SETTINGS))
    def change_the_setting(self, request):
        self.change(request[0], **request[1])

    @rule(x=places, y=places, edits=st.permutations(NOTE_EDITS))
    def write_notes(self, x, y, edits):
        before = board_on(self.page)
        self.change("notes.add", points=[(x, y)], zoom=8, text="Mine")
        self.change("notes.add_stop", caption="Look", framing=FRAMING)
        for op, parameters in edits[:3]:
            self.change(op, **parameters)
        assert board_on(self.page) == before

    @rule(engine=st.sampled_from(["python", "reference"]))
    def do_what_leaves_the_board(self, engine):
        before = world_on(self.page)
        self.call("board.set_engine", name=engine)
        self.call("cancel")
        self.call("redraw")
        assert world_on(self.page) == before

    # Several boards

    def layer(self, choice):
        if not self.page.status["layers"]:
            self.leave_the_front("layers.duplicate")
        layers = self.page.status["layers"]
        return layers[choice % len(layers)]

    def leave_the_front(self, op, **parameters):
        self.behind[self.page.status["document"]] = world_on(self.page)
        self.call(op, **parameters)
        self.check_the_front()

    def check_the_front(self):
        """Nothing that was done meanwhile has touched it, unless its time was linked."""
        expected = self.behind.pop(self.page.status["document"], None)
        assert expected is None or world_on(self.page) == expected

    @rule(op=st.sampled_from(["layers.add", "layers.duplicate", "layers.reopen"]))
    def add_a_board(self, op):
        self.leave_the_front(op)

    @rule(choice=st.integers(0, 9), op=st.sampled_from(["switch", "switch", "close"]))
    def choose_a_board(self, choice, op):
        self.leave_the_front(f"layers.{op}", key=self.layer(choice)["key"])

    @rule(choice=st.integers(0, 9), to=st.integers(0, 3))
    def move_a_board(self, choice, to):
        self.call("layers.move", key=self.layer(choice)["key"], to=to)

    @rule(choice=st.none() | st.integers(0, 9), is_difference=st.booleans(), links=st.booleans())
    def compare(self, choice, is_difference, links):
        key = None if choice is None else self.layer(choice)["key"]
        before = world_on(self.page)
        self.call("layers.compare", key=key, is_difference=is_difference, links_time=links)
        assert world_on(self.page) == before

    @invariant()
    def let_a_linked_board_follow(self):
        if (compared := self.page.status["comparison"]) and compared["linksTime"]:
            self.page.frame()
            for layer in self.page.status["layers"]:
                if layer["key"] == compared["other"]:
                    self.behind.pop(layer["document"], None)

    # Scripts

    @rule()
    def start_a_script(self):
        lent = self.page.call("script.board")
        USED["script.board"] += 1
        self.script = world_on(self.page), len(lent["boards"]), lent["front"]

    @rule(text=patterns, ending=st.sampled_from(["stop", "new", "run", "replace"]))
    def end_the_script(self, text, ending):
        if not self.script:
            self.start_a_script()
        (given, count, front), self.script, before = self.script, None, board_on(self.page)
        start = life.read(text)
        self.call("script.preview", world=life.write(start, "mc"))
        if ending == "stop":
            self.call("script.abandon")
            assert board_on(self.page) == before
            return
        replaced = life.World(start.pattern, given.rule, generation=given.generation)
        begun = {"new": start, "run": given, "replace": replaced}[ending]
        world = life.write(life.advance(begun, 2 * (ending != "replace"), engine="python"), "mc")
        boards = [left(given_as=at) for at in range(count)]
        boards[front] = left(world, start if ending == "new" else None, given_as=front)
        self.change("script.finish", boards=boards, front=front)
        if before.generation == given.generation and before.cells != set(given.pattern):
            assert board_on(self.page) == before, "the script overwrote what was done meanwhile"

    # Saves and restarts

    @rule()
    def pause_for_thought(self):
        while self.page.is_busy:
            self.page.session.work()

    @rule(choice=st.integers(0, 9), resumes=st.booleans())
    def open_from_my_boards(self, choice, resumes):
        self.call("storage.save")
        others = [it for it in self.shelf.values() if it["id"] != self.page.status["document"]]
        if others:
            USED["storage.open"] += 1
            saved, was_behind = others[choice % len(others)], self.documents()
            if resumes and saved["id"] in was_behind:
                self.behind[self.page.status["document"]] = world_on(self.page)
            self.page.open_saved(saved, resumes=resumes)
            self.check_the_front()

    def documents(self):
        return [layer["document"] for layer in self.page.status["layers"]]

    @rule()
    def reload(self):
        self.call("storage.save")
        before, saved = world_on(self.page), self.shelf.get(self.page.status["document"])
        documents, front = self.documents(), self.page.status["document"]
        self.start()
        if saved:
            self.page.open_saved(saved, first=True)
            assert world_on(self.page) == before
        else:
            self.call("files.welcome", name="", first=True, data=OPENING)
        for at, document in enumerate(documents):
            if document != front:
                USED["storage.open_behind"] += 1
                self.page.open_behind(self.shelf[document], at)
        assert self.documents() == documents
        self.everything_is_in_my_boards()

    def everything_is_in_my_boards(self):
        for board in self.owed:
            for saved in reversed(self.shelf.values()):
                if (key := (board, saved["bytes"])) not in self.found:
                    self.found[key] = is_found(board, saved)
                if self.found[key]:
                    break
            else:
                raise AssertionError(f"{board} is lost")

    @invariant()
    def watch(self):
        board = board_on(self.page)
        self.owed_when_seen[board] = self.owed_when_seen.get(board, self.owed) & self.owed

    def teardown(self):
        self.call("storage.save")
        self.everything_is_in_my_boards()


def test_a_board_that_the_user_made_can_always_be_got_back():
    run_state_machine_as_test(User, settings=settings(max_examples=200, stateful_step_count=40))
    commands = {op.name for op in protocol.all_ops() if op.is_command}
    assert commands - set(USED) == set(), "the model must use every command"
