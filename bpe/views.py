"""The views of the page. A row gives one a tab, a name in links and lessons, and a place in embeds.

The component of the view `size` is `Size` in web/src/views/size/Size.tsx, and so on. Fields are
those of web/src/state/work.ts.
"""

from typing import Literal, NamedTuple

Ability = Literal["merges"]
"""What a view may need from a model."""

GROUPS = TRY, INSPECT, COMPARE, BUILD, LEARN = "Try", "Inspect", "Compare", "Build", "Learn"
"""The page's menu. A group of several views shows them as tabs."""


class View(NamedTuple):
    name: str
    group: str
    linked: str = ""  # the fields that it needs from a link; "corpus" is the one it counts in
    needs: tuple[Ability, ...] = ()  # without these in the model, the page says so instead
    shows_training: bool = False  # which is unknown for an imported tokenizer
    optional: tuple[str, str] | None = None  # a label to tick, and the fields that a link then gets
    stands_alone: bool = False  # without the training panel and the tokenizer in use
    has_styles: bool = False  # a style sheet named after it, which loads with it


# The first comes with the page. An embed that does not offer its view opens the first that it does.
VIEWS = {
    "encode": View("Encode", TRY, "text ids input special template"),
    "steps": View("Steps", BUILD, "step predict showCode otherCourse", shows_training=True),
    "trace": View("Trace", INSPECT, "text special"),
    "vocabulary": View("Vocabulary", INSPECT, "corpus countsPanelCorpus search order treeToken"),
    "size": View(
        "Size & cost", BUILD, "text special corpus countsPanelCorpus price width", ("merges",)
    ),
    "extend": View("Extend & prune", BUILD, "corpus", ("merges",)),
    "compare": View("Compare", COMPARE, "text special rivals recent otherTexts isParallel"),
    "languages": View(
        "Languages", COMPARE, "language languageTokenizer", stands_alone=True, has_styles=True
    ),
    "chat": View("Chat", INSPECT, "chat chatPrompt chatFormat"),
    "homework": View(
        "Homework",
        LEARN,
        needs=("merges",),
        shows_training=True,
        optional=("Your merges in Homework", "homework homeworkFiles"),
    ),
    "lab": View(
        "Lab",
        LEARN,
        "lab labStage",
        optional=("Your code in the lab", "labCode"),
        stands_alone=True,
        has_styles=True,
    ),
    "lessons": View("Lessons", LEARN, stands_alone=True, has_styles=True),
}
