"""Reads one step of a lesson: its text, its page and its question."""

import json
import re
from collections.abc import Sequence
from hashlib import sha256

from markdown_it.tree import SyntaxTreeNode as Node

from bpe import limits
from bpe.errors import BpeError
from bpe.teaching.lessons import formulas
from bpe.teaching.lessons.fields import Field, read_fields
from bpe.teaching.lessons.marking import parse_margin
from bpe.teaching.lessons.mistakes import MistakeList, one_of
from bpe.teaching.lessons.prose import line_of, parse_blocks, plain_text, to_prose
from bpe.teaching.lessons.settings import (
    PANEL_PARTS,
    TEXTS,
    Offer,
    check_stage,
    check_tokenizer,
    is_trained,
    parts_of,
    read_setup,
)
from bpe.teaching.lessons.tree import (
    AnswerChoice,
    Example,
    Formula,
    LessonStep,
    Prose,
    Question,
    Setup,
)

BLOCKS = ("page", "answer", "solution")
_EXAMPLES = ("pass", "fail")  # blocks too, of which a step may have many
_SECTIONS = ("Question", "Hint", "Explanation")
_KINDS = ("choice", "number", "merge", "task", "lab", "text")
_BOX = re.compile(r"\[([ xX]?)\]\s*")


def block_name(node: Node) -> str | None:
    name = node.info.strip().lower() if node.type == "fence" else None
    return name if name in BLOCKS + _EXAMPLES else None


def _has_boxes(node: Node) -> bool:
    return node.tag in ("ul", "ol") and any(_BOX.match(plain_text(item)) for item in node.children)


class StepReader:
    def __init__(self, offer: Offer, mistakes: MistakeList) -> None:
        self._offer = offer
        self._mistakes = mistakes
        self._formulas: list[Formula] = []
        self._sections: dict[str, list[Node]] = {"": []}
        self._blocks: dict[str, list[Field]] = {}
        self._examples: list[tuple[str, int, list[Field]]] = []
        self._lines: dict[str, int] = {}  # of each section and block

    def read(self, heading: Node, body: list[Node], earlier: Sequence[LessonStep]) -> LessonStep:
        self._sort(body)
        setup, lines = read_setup(self._blocks.get("page", ()), self._offer, self._mistakes)
        point, panel = (setup["settings"].pop(name, None) for name in ("point", "panel"))
        step: LessonStep = {
            "title": plain_text(heading),
            "line": line_of(heading),
            "text": self._prose(self._sections[""]),
            "setup": setup,
            "setupFrom": len(earlier),
            "point": point,
            "hasPanel": panel == "yes" or point in PANEL_PARTS,
            "formulas": self._formulas,
            "question": None,
        }
        if earlier and not setup["settings"] and not setup["chat"]:
            step["setup"], step["setupFrom"] = earlier[-1]["setup"], earlier[-1]["setupFrom"]
        if "Question" in self._sections:
            with self._mistakes.at(self._lines["Question"]):
                step["question"] = question = self._question(step, len(earlier))
                others = (each["question"] for each in earlier if each["title"] != step["title"])
                if any(other and other["key"] == question["key"] for other in others):
                    raise BpeError("An earlier question is saved under this key. Give another.")
        else:
            for name in self._lines.keys() - {"page"}:
                self._mistakes.add(self._lines[name], "This needs a line ### Question in its step.")
        settings = step["setup"]["settings"]
        view = settings.get("view", "encode")
        if point and point not in parts_of(view) and "state" not in settings:
            parts = ", ".join(parts_of(view))
            self._mistakes.add(lines["point"], f"The view {view} has no {point}. It has: {parts}.")
        if "state" not in settings and "texts" not in settings:
            for formula in (each for each in self._formulas if not each["isLive"]):
                for name in formulas.values_read(formula["source"]) & {*TEXTS[1:]} - {*settings}:
                    self._mistakes.add(formula["line"], f"This step's page has no {name}. Add it.")
        return step

    def _sort(self, body: list[Node]) -> None:
        section = ""
        for node in body:
            with self._mistakes.at(line := line_of(node)):
                if node.tag == "h3":
                    section = self._first(_section_name(node), line)
                    self._sections[section] = []
                elif name := block_name(node):
                    fields = read_fields(node.content, line + 1, self._mistakes)
                    if name in _EXAMPLES:
                        self._lines.setdefault(name, line)
                        self._examples.append((name, line, list(fields)))
                    else:
                        self._blocks[self._first(name, line)] = list(fields)
                elif _has_boxes(node) and section != "Question":
                    raise BpeError("Choices belong below a line ### Question.")
                else:
                    self._sections[section].append(node)

    def _first(self, name: str, line: int) -> str:
        if name in self._lines:
            raise BpeError(
                f"This step already has its {name.lower()}, in line {self._lines[name]}. "
                "Start another step with ##."
            )
        self._lines[name] = line
        return name

    def _prose(self, nodes: Sequence[Node], is_live: bool = False) -> Prose:
        return to_prose(nodes, lambda source, line: self._formula(source, line, None, is_live))

    def _formula(self, source: str, line: int, wanted: formulas.Type | None, is_live: bool) -> int:
        with self._mistakes.at(line):
            if len(self._formulas) == limits.LESSON_STEP_FORMULAS:
                raise BpeError(f"A step has at most {len(self._formulas)} formulas. Split it.")
            named = formulas.check(source, wanted)
            for name in named:
                check_tokenizer(name, self._offer)
            in_step = {name for formula in self._formulas for name in formula["tokenizers"]}
            if len(in_step.union(named)) > limits.LESSON_NAMED_TOKENIZERS:
                raise BpeError(
                    f"The formulas of a step name at most {limits.LESSON_NAMED_TOKENIZERS} "
                    "tokenizers. Split the step."
                )
            self._formulas.append(
                {"source": source.strip(), "line": line, "isLive": is_live, "tokenizers": named}
            )
        return len(self._formulas) - 1

    def _question(self, step: LessonStep, index: int) -> Question:
        nodes = self._sections["Question"]
        items = [item for node in nodes if _has_boxes(node) for item in node.children]
        before = len(self._mistakes)
        answer, within, key = self._answer()
        if not answer and not items and len(self._mistakes) == before:
            raise BpeError(
                "This question has no answer. Give it choices that start with - [ ] and - [x], "
                "or an ```answer block."
            )
        is_task = bool(answer and answer.name == "task")
        question: Question = {
            "kind": "choice",
            "key": "",
            "prompt": self._prose([node for node in nodes if not _has_boxes(node)]),
            "hint": self._prose(self._sections.get("Hint", ()), is_task),
            "explanation": self._prose(self._sections.get("Explanation", ()), is_task),
        }
        if answer:
            with self._mistakes.at(answer.line):
                if bool(items) != (answer.name == "choice"):
                    raise BpeError("Choices go with choice: in the answer, and with nothing else.")
                self._add_answer(question, answer, step, index)
        if items:
            self._add_options(question, items)
        if within:
            with self._mistakes.at(within.line):
                if question["kind"] != "number":
                    raise BpeError("Only a number can have within. Remove this line.")
                parse_margin(within.written, 1)
                question["within"] = within.written
        for name in ("solution", *_EXAMPLES):
            if name in self._lines and not is_task:
                self._mistakes.add(self._lines[name], f"Only a task can have a {name} block.")
        if "solution" in self._blocks:
            fields, base = self._blocks["solution"], step["setup"]
            question["solution"] = read_setup(fields, self._offer, self._mistakes, base)[0]
        if self._examples:
            self._add_examples(question, step["setup"])
        labels = [option["label"] for option in question.get("options", ())]
        decisive = [
            step["title"],
            step["setup"],
            answer and answer[:2],
            question.get("right"),
            labels,
        ]
        digest = sha256(json.dumps(decisive, sort_keys=True).encode()).hexdigest()
        question["key"] = key.text() if key else digest[:12]
        return question

    def _answer(self) -> tuple[Field | None, Field | None, Field | None]:
        """The answer itself, its `within` and its `key`."""
        answer, others = None, {}
        for field in self._blocks.get("answer", ()):
            with self._mistakes.at(field.line):
                if one_of(field.name, (*_KINDS, "within", "key"), "kind of answer") not in _KINDS:
                    others[field.name] = field
                elif answer:
                    raise BpeError(f"Line {answer.line} already gives the answer. Keep one.")
                else:
                    answer = field
        return answer, others.get("within"), others.get("key")

    def _add_examples(self, question: Question, base: Setup) -> None:
        examples = question["examples"] = []
        for kind, line, fields in self._examples:
            own = {each.name: each for each in fields if each.name in ("feedback", "when")}
            changes = (each for each in fields if each.name not in own)
            setup = read_setup(changes, self._offer, self._mistakes, base)[0]
            example = Example(line=line, passes=kind == "pass", setup=setup, feedback=[])
            if feedback := own.get("feedback"):
                above = "\n" * (feedback.line - 1 + feedback.is_block)  # so that lines count right
                example["feedback"] = self._prose(parse_blocks(above + feedback.text()), True)
            if when := own.get("when"):
                example["when"] = self._formula(when.written, when.line, formulas.TRUTH, True)
            examples.append(example)
        if solution := question.get("solution"):
            line = self._lines["solution"]
            examples.append(Example(line=line, passes=True, setup=solution, feedback=[]))

    def _add_answer(self, question: Question, answer: Field, step: LessonStep, index: int) -> None:
        kind, written, line, _ = answer
        if kind == "merge":
            question["kind"] = "merge"
            if written.lower() != "next":
                raise BpeError("Write merge: next. The page works the merge out.")
            if step["setup"]["settings"].get("view") != "steps" or not is_trained(step["setup"]):
                raise BpeError("This needs a page with view: steps and a corpus to train on.")
        elif kind == "lab":
            lab, _, stage = (part.strip() for part in written.partition("/"))
            question["kind"], question["stage"] = "lab", f"{lab}/{stage}"
            if not stage:
                raise BpeError("Name the lab and its stage, such as lab: scratch/merge")
            check_stage(lab, stage)
            own = step["setup"]["settings"] if step["setupFrom"] == index else {}
            settings = own | {"view": "lab", "lab": lab, "stage": stage}
            step["setup"], step["setupFrom"] = Setup(settings=settings, chat=[]), index
        elif kind == "text":
            question["kind"] = "text"
            if written.lower() != "free":
                raise BpeError("Write text: free. Such an answer is handed in, and not marked.")
        elif kind == "task":
            question["kind"] = "task"
            question["formula"] = self._formula(written, line, formulas.TRUTH, True)
        else:
            question["kind"] = "number" if kind == "number" else "choice"
            question["formula"] = self._formula(written, line, formulas.NUMBER, False)

    def _add_options(self, question: Question, items: list[Node]) -> None:
        options: list[AnswerChoice] = []
        ticked = []
        for number, item in enumerate(items, 1):
            label = self._prose([*item.children[0].children]) if item.children else []
            box = _BOX.match(label[0]) if label and isinstance(label[0], str) else None
            if not box:
                self._mistakes.add(line_of(item), "Start each choice with [ ] or [x].")
                continue
            label[0] = box.string[box.end() :]
            if box[1].strip():
                ticked.append(number)
            rest = item.children[1:]
            feedback = [part for node in rest for part in _unquoted(node)]
            options.append({"label": label, "feedback": self._prose(feedback)})
        question["options"] = options
        if len(items) < 2:
            self._mistakes.add(line_of(items[0]), "A question needs two choices or more.")
        elif len(ticked) + ("formula" in question) != 1 and question["kind"] == "choice":
            self._mistakes.add(
                line_of(items[0]),
                "Mark exactly one choice with [x]. If the answer has choice:, mark none.",
            )
        elif ticked:
            question["right"] = ticked[0]


def _section_name(heading: Node) -> str:
    try:
        return one_of(plain_text(heading).rstrip(": ").capitalize(), _SECTIONS, "section")
    except BpeError as error:
        raise BpeError(f"{error} For a heading of your own, write ####.") from None


def _unquoted(node: Node) -> list[Node]:
    return node.children if node.type == "blockquote" else [node]
