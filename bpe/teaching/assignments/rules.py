"""What an assignment asks for and what it is worth, as plain data."""

from typing import Literal, TypedDict


class LabRules(TypedDict):
    kind: Literal["lab"]
    lab: str
    points: dict[str, float]  # of each stage that counts
    isStrict: bool  # advice fails its stage
    allowsAnyTie: bool


class ByHandRules(TypedDict):
    kind: Literal["by hand"]
    merges: int
    points: float
    training: dict[str, str]  # the corpus and the options, by the names of a `page` block
    ownWords: int  # in each student's own corpus. With 0, all have the same corpus


class LessonRules(TypedDict):
    kind: Literal["lessons"]
    points: dict[str, float | None]  # by id or address. With None, each question has one


Rules = LabRules | ByHandRules | LessonRules
