"""The language of computed answers: what it has, and the check of a formula before it is used.

It borrows Python's syntax, and so Python's parser. Nothing is ever compiled or run as Python:
evaluation.py walks the few kinds of node that pass this check.
"""

import ast
import re
import warnings
from collections.abc import Mapping
from typing import Literal, NamedTuple

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.teaching.lessons.mistakes import one_of

Type = Literal["a number", "a text", "a list", "yes or no"]
NUMBER: Type = "a number"
TEXT: Type = "a text"
LIST: Type = "a list"
TRUTH: Type = "yes or no"


class Function(NamedTuple):
    result: Type
    parameters: Mapping[str, tuple[Type, ...]]
    required: int = 0


_TOKENIZER: Mapping[str, tuple[Type, ...]] = {"tokenizer": (TEXT,)}
_OF_TEXT: Mapping[str, tuple[Type, ...]] = {"text": (TEXT,)}
_ENCODING = {**_OF_TEXT, **_TOKENIZER, "merges": (NUMBER,), "special": (TEXT,)}
_TWO_NUMBERS: Mapping[str, tuple[Type, ...]] = {"one": (NUMBER,), "other": (NUMBER,)}

FUNCTIONS: Mapping[str, Function] = {
    "tokens": Function(NUMBER, _ENCODING),
    "token_ids": Function(LIST, _ENCODING),
    "token_texts": Function(LIST, _ENCODING),
    "chunks": Function(LIST, {**_OF_TEXT, **_TOKENIZER}),
    "round_trip": Function(TEXT, {**_OF_TEXT, **_TOKENIZER}),
    "lost": Function(NUMBER, {**_OF_TEXT, **_TOKENIZER}),
    "bytes": Function(NUMBER, _OF_TEXT),
    "characters": Function(NUMBER, _OF_TEXT),
    "words": Function(NUMBER, _OF_TEXT),
    "vocab_size": Function(NUMBER, _TOKENIZER),
    "merge_count": Function(NUMBER, _TOKENIZER),
    "next_merge": Function(TEXT, {}),
    "merges_for": Function(NUMBER, {"tokens": (NUMBER,), **_OF_TEXT, **_TOKENIZER}, 1),
    "id": Function(NUMBER, {**_OF_TEXT, **_TOKENIZER}, 1),
    "token": Function(TEXT, {"id": (NUMBER,), **_TOKENIZER}, 1),
    "chat_tokens": Function(NUMBER, _TOKENIZER),
    "message_tokens": Function(NUMBER, _TOKENIZER),
    "len": Function(NUMBER, {"items": (LIST, TEXT)}, 1),
    "count": Function(NUMBER, {"items": (LIST, TEXT), "item": (TEXT, NUMBER)}, 2),
    "distinct": Function(LIST, {"items": (LIST,)}, 1),
    "containing": Function(LIST, {"items": (LIST,), "part": (TEXT,)}, 2),
    "with_letters": Function(LIST, {"items": (LIST,)}, 1),
    "letters": Function(TEXT, _OF_TEXT, 1),
    "digits": Function(TEXT, _OF_TEXT, 1),
    "without_spaces": Function(TEXT, _OF_TEXT, 1),
    "sorted": Function(TEXT, _OF_TEXT, 1),
    "differences": Function(NUMBER, {"one": (TEXT,), "other": (TEXT,)}, 2),
    "lower": Function(TEXT, _OF_TEXT, 1),
    "strip": Function(TEXT, _OF_TEXT, 1),
    "round": Function(NUMBER, {"number": (NUMBER,), "digits": (NUMBER,)}, 1),
    "abs": Function(NUMBER, {"number": (NUMBER,)}, 1),
    "min": Function(NUMBER, _TWO_NUMBERS, 2),
    "max": Function(NUMBER, _TWO_NUMBERS, 2),
}

NAMES: Mapping[str, Type] = {
    **dict.fromkeys(("text", *(f"text{number}" for number in range(2, 9))), TEXT),
    **dict.fromkeys(("view", "tokenizer", "special", "search", "order", "corpus", "like"), TEXT),
    **dict.fromkeys(("split", "tie_break", "model", "alphabet", "word_marks"), TEXT),
    **dict.fromkeys(("merges", "step"), NUMBER),
    **dict.fromkeys(("template", "generation_prompt"), TRUTH),
    **dict.fromkeys(("ids", "rivals", "messages"), LIST),
}

# A text in straight quotes is matched first, so that curly quotes inside it stay.
_QUOTED = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[“„”]([^“”"]*)[”“"]|‘([^’]*)’|\s""")


def parse(source: str) -> ast.expr:
    if len(source) > limits.LESSON_FORMULA_CHARACTERS:
        raise BpeError(
            f"A formula has at most {limits.LESSON_FORMULA_CHARACTERS} characters. Shorten it."
        )
    try:
        with warnings.catch_warnings(action="error"):  # such as for "\d"
            return ast.parse(_QUOTED.sub(_straightened, source).strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BpeError(
            f"Cannot read the formula {quoted(source)}. Check its brackets, quotes and "
            "backslashes, and write == to compare."
        ) from None


def _straightened(found: re.Match[str]) -> str:
    if found.lastindex:
        return f'"{found[found.lastindex]}"'
    return " " if found[0].isspace() else found[0]


def check(source: str, wanted: Type | None = None) -> list[str]:
    """Gives the tokenizers that the formula names.

    >>> check('tokens(text, "gpt2") > 3 * tokens(text, "o200k")', TRUTH)
    ['gpt2', 'o200k']
    """
    checker = _Checker()
    checker.expect(parse(source), *([wanted] if wanted else []))
    return list(dict.fromkeys(checker.tokenizers))


def values_read(source: str) -> set[str]:
    """The values of the page that a checked formula reads, even where it leaves them out.

    >>> sorted(values_read('tokens() - tokens(text2) + chat_tokens()'))
    ['messages', 'text', 'text2']
    """
    read = set[str]()
    for node in ast.walk(parse(source)):
        match node:
            case ast.Name(name) if name in NAMES:
                read.add(name.replace("_", "-"))
            case ast.Call(ast.Name("chat_tokens" | "message_tokens")):
                read.add("messages")
            case ast.Call(ast.Name(name)):
                read |= {"text"} & FUNCTIONS[name].parameters.keys() - arguments_of(
                    node, name
                ).keys()
    return read


def arguments_of(call: ast.Call, name: str) -> dict[str, ast.expr]:
    """By the names of their parameters."""
    _, parameters, required = FUNCTIONS[name]
    usage = f"Write {name}({', '.join(parameters)})."
    given = dict(zip(parameters, call.args, strict=False))
    if len(call.args) > len(parameters):
        raise BpeError(f"{name} is given too much. {usage}")
    for keyword in call.keywords:
        if keyword.arg not in parameters or keyword.arg in given:
            raise BpeError(f"{name} cannot take {quoted(ast.unparse(keyword))}. {usage}")
        given[str(keyword.arg)] = keyword.value
    if missing := [each for each in list(parameters)[:required] if each not in given]:
        raise BpeError(f"{name} lacks its {missing[0]}. {usage}")
    return given


class _Checker:
    def __init__(self) -> None:
        self.tokenizers: list[str] = []
        self._depth = 0

    def expect(self, node: ast.expr, *wanted: Type) -> Type:
        self._depth += 1
        if self._depth > limits.LESSON_FORMULA_DEPTH:
            raise BpeError("This formula has too many parts inside each other. Make it simpler.")
        found = self._type_of(node)
        self._depth -= 1
        if wanted and found not in wanted:
            raise BpeError(
                f"{quoted(ast.unparse(node))} gives {found}, where {' or '.join(wanted)} is needed."
            )
        return found

    def _type_of(self, node: ast.expr) -> Type:
        match node:
            case ast.Constant(bool()):
                return TRUTH
            case ast.Constant(int() | float()):
                return NUMBER
            case ast.Constant(str()):
                return TEXT
            case ast.Name(name) if name in FUNCTIONS:
                raise BpeError(f"{name} needs brackets after it: {name}().")
            case ast.Name(name):
                return NAMES[one_of(name, NAMES, "value called")]
            case ast.List(items):
                for item in items:
                    self.expect(item, NUMBER, TEXT)
                return LIST
            case ast.Call(ast.Name(name)):
                return self._call(node, one_of(name, FUNCTIONS, "function"))
            case ast.UnaryOp(ast.Not(), operand):
                return self.expect(operand, TRUTH)
            case ast.UnaryOp(ast.USub(), operand):
                return self.expect(operand, NUMBER)
            case ast.BinOp(left, ast.Add(), right):
                return self.expect(right, self.expect(left, NUMBER, TEXT, LIST))
            case ast.BinOp(left, ast.Sub() | ast.Mult() | ast.Div() | ast.FloorDiv(), right):
                return self.expect(right, self.expect(left, NUMBER))
            case ast.BoolOp(_, values):
                for value in values:
                    self.expect(value, TRUTH)
                return TRUTH
            case ast.Compare(first, operators, others):
                for left, operator, right in zip([first, *others], operators, others, strict=False):
                    self._comparison(left, operator, right)
                return TRUTH
            case ast.IfExp(test, body, otherwise):
                self.expect(test, TRUTH)
                return self.expect(otherwise, self.expect(body))
            case ast.Tuple():
                raise BpeError("A comma cannot stand here. Write numbers as 4096 or 2.5.")
        raise BpeError(
            f"A formula cannot hold {quoted(ast.unparse(node))}. It has numbers, texts, lists, "
            "functions, + - * / //, comparisons, and the words and, or, not, in, if and else."
        )

    def _comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> None:
        match operator:
            case ast.Eq() | ast.NotEq():
                self.expect(right, self.expect(left))
            case ast.In() | ast.NotIn():
                is_list = self.expect(right, LIST, TEXT) == LIST
                self.expect(left, TEXT, *([NUMBER] if is_list else []))
            case ast.Is() | ast.IsNot():
                raise BpeError("Write == or != in place of is.")
            case _:
                self.expect(right, self.expect(left, NUMBER))

    def _call(self, call: ast.Call, name: str) -> Type:
        for parameter, argument in arguments_of(call, name).items():
            self.expect(argument, *FUNCTIONS[name].parameters[parameter])
            if parameter == "tokenizer":
                if not isinstance(argument, ast.Constant):
                    raise BpeError('Name the tokenizer in quotes, such as "gpt2", or leave it out.')
                self.tokenizers.append(str(argument.value))
        return FUNCTIONS[name].result
