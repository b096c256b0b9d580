"""Learns what controllers wrap their results in, and what a write answers with."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dbjavagenix_tui.codegen.detect.style.endpoints import DELETES, WRITES, title_of
from dbjavagenix_tui.codegen.detect.style.handlers import (
    Controller,
    Handler,
    evidence,
    examples_of,
)
from dbjavagenix_tui.codegen.detect.style.model import Learned, NotLearned
from dbjavagenix_tui.codegen.detect.style.own_words import commonest
from dbjavagenix_tui.codegen.detect.style.wrappers import Answer, Wrappers, short
from dbjavagenix_tui.codegen.recipe.style import Operation
from dbjavagenix_tui.java.syntax import simple_name

_KEY_TYPE = re.compile(r"[Ll]ong|Integer|String|UUID")
_NO_ROW = re.compile(r"[Ll]ong|int|Integer|String|[Vv]oid|[Bb]oolean")


class Form(NamedTuple):
    """A result's `type` and `expression`. Both are empty for a value that is not wrapped."""

    type: str = ""
    expression: str = ""

    def of(self, argument: str) -> "Form":
        """With a type in place of `{type}`."""
        expression = self.expression.replace("{type}", argument.replace("?", "Object"))
        return Form(self.type.replace("{type}", argument), expression)

    def options(self, key: str) -> dict[str, object]:
        return {f"{key}.{name}": value for name, value in self._asdict().items() if value}


class Results:
    def __init__(self, controllers: Sequence[Controller], inherits: bool) -> None:
        """`inherits` says that our controller extends the project's base class."""
        self._controllers = controllers
        self.wrappers = Wrappers(controllers, inherits)
        handlers = examples_of(controllers, Operation.GET, Operation.LIST, *WRITES)
        self._answers = {each: self.wrappers.answer(each) for each in handlers}
        self._examples = [
            each
            for each, answer in self._answers.items()
            if answer.type or each.operation is Operation.GET
        ]
        self._type = commonest([self._answers[each].type for each in self._examples] or [""])[0]
        self.row = self._row()

    def _row(self) -> Form:
        answers = {h: a for h, a in self._answers.items() if a.type == self._type and a.type}
        holding = {h: a.expression for h, a in answers.items() if "{value}" in a.expression}
        reads = [text for h, text in holding.items() if h.operation not in WRITES]
        # A library's method that only writes call may take a count of rows, and no value.
        rows = [text for h, text in holding.items() if self._returns(h) == "row"]
        if reads or rows:
            return Form(self._type, commonest(reads or rows)[0])
        made = (self.wrappers.factory(each, "{value}") for each in answers)
        return next((Form(self._type, each) for each in made if each), Form())

    def learn(self, operations: Sequence[Operation]) -> Iterator[Learned | NotLearned]:
        if not self._type:
            yield from self._learn_bare(operations)
            return
        using = [each for each in self._examples if self._answers[each].type == self._type]
        seen = evidence(len(using), len(self._examples), "endpoints", using[0].owner)
        if not self.row.type:
            text = f"No way was found to put a value in {short(self._type)}: {seen}."
            yield NotLearned("results.row", text)
            return
        none = self._none()
        yield Learned(
            "style:results",
            f"Results are {short(self.row.type)}, by {short(self.row.expression)}",
            seen,
            self.row.options("results.row") | none.options("results.none"),
        )
        for operation in (each for each in operations if each in WRITES):
            yield from self._learn_write(operation, none)

    def _none(self) -> Form:
        writes = examples_of(self._controllers, *reversed(WRITES))
        forms = [form for each in writes if (form := self._empty_form(each))]
        if forms:
            return commonest(forms)[0]
        using = (each for each in self._examples if self._answers[each].type == self._type)
        made = next(filter(None, (self.wrappers.factory(each, "") for each in using)), "")
        is_generic = "{type}" in self._type
        null = self.row.expression.replace("{value}", "null" if is_generic else "(Object) null")
        return Form(self._type, made or null).of("Void")

    def _empty_form(self, handler: Handler) -> Form | None:
        """How a write that tells nothing answers, if that can be written for any table."""
        answer = self._answers[handler]
        if handler.method.type_name == "void":
            return Form("void")
        if answer.type != self._type or not answer.expression:
            return None
        sharing = {h.owner for h, a in self._answers.items() if a.expression == answer.expression}
        if '"' in answer.expression and "{name" not in answer.expression and len(sharing) < 2:
            # A message that only one feature has may speak of that feature.
            return None
        if "{value}" not in answer.expression:
            return Form(answer.type, answer.expression).of(answer.argument or "?")
        if _held(answer).lower() == "boolean":
            return Form(answer.type, answer.expression.replace("{value}", "true")).of("Boolean")
        return None

    def _returns(self, handler: Handler) -> str:
        answer = self._answers[handler]
        held = _held(answer)
        if handler.operation in DELETES or (answer.type and "{value}" not in answer.expression):
            return "nothing"
        if handler.operation is Operation.CREATE and _KEY_TYPE.fullmatch(held):
            return "key"
        return "row" if held and not _NO_ROW.fullmatch(held) else "nothing"

    def _learn_write(self, operation: Operation, none: Form) -> Iterator[Learned]:
        examples = examples_of(self._controllers, operation)
        if not examples:
            return
        returns, count = commonest(map(self._returns, examples))
        agreeing = [each for each in examples if self._returns(each) == returns]
        if returns == "nothing":
            usual = none
            form = commonest(self._empty_form(each) or none for each in agreeing)[0]
        else:
            usual = self.row
            answers = (self._answers[each] for each in agreeing)
            form = commonest(Form(*a[:2]) if a.type == usual.type else usual for a in answers)[0]
            if returns == "key" and "{type}" not in form.type:
                # A key that is a string must not be taken for a message.
                form = Form(form.type, form.expression.replace("{value}", "(Object) {value}"))
        key = f"endpoints.{operation}"
        options = form.options(f"{key}.result") if form != usual else {}
        if options or returns != ("nothing" if operation in DELETES else "row"):
            told = "nothing" if returns == "nothing" else f"the {returns}"
            yield Learned(
                f"style:{key}.result",
                f"{title_of(operation)} returns {told}: {short(form.expression or form.type)}",
                evidence(count, len(examples), "such endpoints", agreeing[0].owner),
                {f"{key}.returns": returns} | options,
            )

    def _learn_bare(self, operations: Sequence[Operation]) -> Iterator[Learned]:
        """What writes answer with, in a project that has no wrapper."""
        for operation in (Operation.CREATE, Operation.UPDATE):
            examples = examples_of(self._controllers, operation)
            if not examples or operation not in operations:
                continue
            returns, count = commonest(map(self._returns, examples))
            if returns != "row":
                yield Learned(
                    f"style:endpoints.{operation}.result",
                    f"{title_of(operation)} returns {returns.replace('key', 'the key')}",
                    evidence(count, len(examples), "such endpoints", examples[0].owner),
                    {f"endpoints.{operation}.returns": returns},
                )


def _held(answer: Answer) -> str:
    return simple_name(answer.held.text) if answer.held else ""
