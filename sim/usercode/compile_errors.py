"""Turns numba's pages about a user's policy into a line number and a sentence or two."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Final

from ..native.fingerprint import is_kernel
from .faults import (
    DECLARE,
    READ_ONLY,
    Place,
    call_of,
    is_users_file,
    no_such_member,
    place_at,
    place_of,
    sentence,
)


@dataclass(frozen=True)
class Remedies:
    """What differs between the kinds of users' code."""

    escape: str = " Or pass compiled=False, which allows any Python."
    read_only: str = READ_ONLY
    chance: str = "Use random_below(rng, n) or random_unit(rng), in the form @policy."
    notes: str = "Keep notes in memory, a fifth argument."


_PLACE: Final = re.compile(
    r'File "(?P<file>[^"\n]+)", line (?P<line>\d+)| (?:at|from) (?P<at>[^\n]+?) \((?P<row>\d+)\)'
)
_COLOUR: Final = re.compile(r"\x1b\[[0-9;]*m")
_MISSING_MEMBER: Final = (
    re.compile(r"Unknown attribute '(?P<name>\w+)' of type Module\(<module '(?P<module>[^']+)'"),
    re.compile(r"module '(?P<module>[^']+)' has no attribute '(?P<name>\w+)'"),
)
_FRAMING: Final = ("Failed in nopython", "Internal error", "During:", "Enable logging")

# The first pattern that matches explains the error.
_EXPLANATIONS: Final = (
    (
        r'params has no field ("\w+")\. It has: workspace',
        "params has no field {0}. " + DECLARE,
    ),
    (
        r">>> (\w+)\(read-only (?:future|policy|features)\b",
        "{0} has the wrong arguments. A policy has choose(), choose(truths) and scores(). A future has "
        "imagine(whole number), copy(future), options(), apply(option), play(policy, seat), seen_by(seat), "
        "score(seat) and win_share(seat).",
    ),
    (r'(\w+ has no field "\w+"\. [^\n]*)', "{0}"),
    (
        r"is read-only|read-only array|Cannot modify readonly|>>> setitem\((?:readonly|list of read-only)",
        "it writes to something read-only. {read_only}",
    ),
    (
        r"stream of chance that the seed",
        "it draws random numbers of its own, so its games could not be replayed. {chance}",
    ),
    (
        r"this stores a fraction",
        "it stores a fraction, but fields hold whole numbers. Divide with //, or use int(...).",
    ),
    (
        r'("\w+") is no single number',
        "{0} holds several numbers or cards, so it needs an index, such as [seat] or [:], or a method.",
    ),
    (r"Cannot cast (.+?) to int64", "it stores {0} where a whole number belongs."),
    (r">>> setitem\((?:Pile|Deck)", "a pile or a deck is changed by its methods, such as add and remove."),
    (
        r">>> __getitem__\((?:Pile|Deck), slice",
        "a pile or a deck cannot be sliced. Make a list(...) of it first.",
    ),
    (
        r">>> (add|remove|draw|shuffle|insert|count|take_all)\((?:Pile|Deck|moves)(?![^\n]*float)",
        "{0} has the wrong arguments. Cards have add(card), remove(card), count(card), draw(rng), "
        "shuffle(rng), insert(index, card) and take_all(other), and moves has add(kind, numbers...).",
    ),
    (
        r">>> (?:add|remove|insert|count)\((?:Pile|Deck|moves)",
        "cards and moves take whole numbers. Divide with //.",
    ),
    (r"the indexes of flat", "the indexes of flat cannot be checked. Use ravel()."),
    (
        r"reckons with a global list",
        "compiled code would take a global list for an array here, and reckon with each entry. "
        "Work the list out at the top of the file, or make it an array there.",
    ),
    (r">>> exception_match", "compiled code cannot catch one kind of exception. Test for the case first."),
    (
        r"Cannot unify (.+?) and (.+?) for '\$",
        "this gives {0} in one case and {1} in another. Make them alike, as with list(...).",
    ),
    (r"reflected set", "compiled code cannot read a global set. Use a tuple."),
    (r">>> (?:eq|ne)\(read-only move, ", "a move is no number. Compare its kind, as in move.kind == PASS."),
    (r">>> (?:static_)?getitem\(read-only params", "read a parameter as params.NAME."),
    (r">>> setitem\(array[^\n]*none", "fields hold whole numbers, and not None. Let -1 stand for none."),
    (r"name '(\w+)' is not defined", 'the name "{0}" is not defined.'),
    (
        r"Untyped global name '(\w+)'[^\n]*policy\.Policy'",
        '"{0}" is a policy, which cannot be called. To ask it, declare uses={{"other": {0}}} and call '
        "params.other.choose().",
    ),
    (
        r"Untyped global name '(\w+)'[^\n]*<class '(dict|set)'>",
        'compiled code cannot read the global {1} "{0}". Use a list, a tuple or an array.{escape}',
    ),
    (r"Untyped global name '(\w+)'", 'compiled code cannot use "{0}". Do without it.{escape}'),
    (
        r"Unknown attribute '(\w+)' of type list o",
        'a list has no "{0}". Take one of its items first, as in options[0].{0}.',
    ),
    (r"Unknown attribute '(\w+)' of type ([^\n]+)", '{1} has no "{0}" in compiled code.'),
    (
        r">>> (?:static_)?getitem\(list of [^\n]*slice",
        "a list of options, seats or pieces cannot be sliced. Loop over a range of indexes.",
    ),
    (r">>> getitem\([^\n]*, float64\)", "an index must be a whole number. Use // to divide, or int(...)."),
    (
        r"Cannot unify (.+?) and (.+?) for '(\w+)",
        '"{2}" holds {0} in one place and {1} in another. A compiled variable keeps to one type.',
    ),
    (
        r"Can't unify return type from the following types: ([^\n]+)",
        "its returns give different kinds of thing: {0}.",
    ),
    (r"(?:IMPORT_NAME|IMPORT_FROM)", "it imports inside a function. Move the import to the top of the file."),
    (
        r"(?:STORE_GLOBAL|STORE_DEREF)",
        "it changes a global. {notes}{escape}",
    ),
    (
        r"The use of yield in a closure",
        "compiled code takes a list here, not a generator. Add brackets, as in sum([x for x in xs]).",
    ),
    (
        r"runaway recursion|maximum recursion depth",
        "numba finds no end to this recursion. Give it a case that returns without calling again, "
        "and let it call itself by name, with arguments of the same types.{escape}",
    ),
    (r"function that may escape", "compiled code cannot pass this lambda on. Write a plain loop.{escape}"),
    (
        r"'NoneType' object has no attribute 'args'",  # numba's own slip, on `array += ...`
        "it writes to something read-only. {read_only}",
    ),
    (
        r"[Uu]nsupported opcode|UnsupportedBytecode",
        "numba cannot compile this kind of Python. Write it with plain loops.{escape}",
    ),
)
_WRONG_ARGUMENTS: Final = re.compile(
    r"missing a required argument: '\w+'|too many positional arguments|got an unexpected keyword[^\n]*"
    r"|not enough arguments[^\n]*|too many arguments[^\n]*"
)
_PLAIN_TYPES: Final = (
    (r"Function\(<function (\w+) at \w+>\)", r"the function \1"),
    (r"Literal\[(\w+)\]\([^)]*\)", r"\1"),
    (r"(?:readonly )?array\(\w+, \dd, \w\)", "array"),
    (r"read-only |unchecked ", ""),
    (r"\b(u?int|float)\d+\b", r"\1"),
    (r"unicode_type", "str"),
    (r"<iv=[^>]*>", ""),
)


def explain_compile_error(
    subject: str, function: Callable[..., Any], error: Exception, remedies: Remedies
) -> str:
    text = _COLOUR.sub("", f"{error}")
    place, operation = _innermost_place(text, function)
    reason = _misused_helper(operation, function) or _reason(text, operation, error, remedies)
    return f"{place}: {subject} does not compile: {reason}{place.quotation()}"


def _innermost_place(text: str, function: Callable[..., Any]) -> tuple[Place, str | None]:
    """The user's line, and the call or operator there that failed, if that was the fault."""
    own = function.__code__.co_filename
    for found in _PLACE.finditer(text):
        file = found["file"] or found["at"]
        # numba shortens a path to one relative to the working folder.
        file = own if Path(file).resolve() == Path(own).resolve() else str(Path(file).resolve())
        if is_users_file(file, function) and (file == own or Path(file).is_file()):
            return place_at(file, int(found["line"] or found["row"])), _operation_at(text, found.start())
    return place_of(function), None


def _operation_at(text: str, position: int) -> str | None:
    """numba indents what it says of each call deeper than the place of that call."""
    line = text[text.rfind("\n", 0, position) + 1 :]
    indent = len(line) - len(line.lstrip(" "))
    operations = re.findall(rf"(?m)^ {{{indent + 1}}}>>> (.+)", text[:position])
    return str(operations[-1]) if operations else None


def _misused_helper(operation: str | None, function: Callable[..., Any]) -> str | None:
    name, _, given = _plain(operation or "").partition("(")
    named = list(function.__globals__.values())
    for _ in range(2):  # as in mc.gisborne.points
        named += [member for each in named if isinstance(each, ModuleType) for member in vars(each).values()]
    for helper in named:
        if is_kernel(helper) and isinstance(helper, FunctionType) and helper.__name__ == name:
            return f"{call_of(helper.__code__)} cannot be given ({given}."
    return None


def _reason(text: str, operation: str | None, error: Exception, remedies: Remedies) -> str:
    if found := _MISSING_MEMBER[0].search(text) or _MISSING_MEMBER[1].search(text):
        module, name = sys.modules.get(found["module"]), found["name"]
        if module and hasattr(module, name):
            return f"compiled code cannot use {module.__name__}.{name}. Do without it.{remedies.escape}"
        return no_such_member(module or ModuleType(found["module"]), name)
    for pattern, explanation in _EXPLANATIONS:
        if found := re.search(pattern, text):
            return explanation.format(*map(_plain, found.groups()), **asdict(remedies))
    if operation:
        return f"compiled code cannot do {_plain(operation)}. Check what it is given.{remedies.escape}"
    if found := _WRONG_ARGUMENTS.search(text):
        return f"a call has the wrong arguments: {_plain(found[0])}."
    lines = (line.strip() for line in text[max(text.rfind(_FRAMING[0]), 0) :].splitlines())
    first = next((line for line in lines if line and not line.startswith(_FRAMING)), type(error).__name__)
    return f"numba says: {sentence(_plain(first))} Write it more simply.{remedies.escape}"


def _plain(text: str) -> str:
    for pattern, replacement in _PLAIN_TYPES:
        text = re.sub(pattern, replacement, text)
    return text[:400]
