"""Reading lessons: the format, files as editors save them, and mistakes with their lines."""

import json
import random
import re
from pathlib import Path
from unittest.mock import patch

import pytest

import bpe
from bpe import BpeError, BpeWarning, formats, limits
from bpe.cli import main
from bpe.site.lessons import lessons_file
from bpe.site.presets import Preset
from bpe.teaching.lessons import formulas, settings
from bpe.teaching.lessons.reading import lesson_text, read_lesson
from bpe.teaching.lessons.tree import LessonError

ROOT = Path(__file__).parents[2]
FIXTURE = ROOT / "tests/fixtures/lessons/version-1.md"
MANUAL = (ROOT / "docs/lessons.md").read_text("utf-8")
OFFER = settings.Offer(["moby-dick", "gpt2", "cl100k", "o200k", "bert", "t5"], ["harbour"])


def read(text):
    return read_lesson(lesson_text(text.encode(), "a.md"), OFFER)


def step(body):
    return read(f"# Title\n## Step\n{body}")["steps"][0]


def page(*lines):
    return "```page\n" + "\n".join(lines) + "\n```\n"


def question(*lines):
    return "### Question\n```answer\n" + "\n".join(lines) + "\n```\n"


def test_version_1_reads_as_it_always_did():
    """The keys are in it too: students' answers are saved under them."""
    expected = json.loads(FIXTURE.with_suffix(".json").read_text("utf-8"))
    assert read(FIXTURE.read_text("utf-8")) == expected
    kinds = [each["question"]["kind"] for each in expected["steps"]]
    assert kinds == ["number", "choice", "task", "merge", "lab"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: re.sub(r"(?m)^  (?=\w)", "\t", text).encode(),
        lambda text: re.sub(r"(?m)^([a-z-]+): (?=\w)", "\\1 =\xa0", text).encode(),
        lambda text: text.replace("```page", "``` Page ").replace("Question", "question:").encode(),
        lambda text: text.rstrip().encode(),
    ],
)
def test_a_file_as_people_save_it_is_the_same_lesson(saved):
    text = FIXTURE.read_text("utf-8")
    assert read_lesson(lesson_text(saved(text), "a.md"), OFFER) == read(text)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('" cat\\n"', " cat\n"),
        ('"Hi," she said: #1', '"Hi," she said: #1'),
        ("C:\\new", "C:\\new"),
        ("", ""),
        ("|\n  def f():\n\n      pass\n", "def f():\n\n    pass"),
    ],
)
def test_values(written, text):
    found = step(page(f"text: {written}", "merges: 1,000"))["setup"]["settings"]
    assert found == {"text": text, "merges": "1000"}


@pytest.mark.parametrize(
    ("lines", "view"),
    [
        (["text2: b"], "compare"),
        (["user: Hello"], "chat"),
        (["step: 2"], "steps"),
        (["search: a"], "vocabulary"),
        (["stage: merge"], "lab"),
        (["text2: b", "view: encode"], "encode"),
        (["text: a"], None),
    ],
)
def test_a_setting_opens_the_only_view_that_shows_it(lines, view):
    assert step(page(*lines))["setup"]["settings"].get("view") == view


def test_markup_stays_text_and_only_web_links_are_links():
    markup = "<script>alert(1)</script> [a](javascript:alert(1)) ![b](data:image/png;base64,AA)"
    assert step(markup)["text"] == [{"tag": "p", "children": [markup]}]
    (paragraph,) = step("![A cat](https://example.edu/cat.png) `{{x}}` {{2 * 3 * 4}}")["text"]
    assert paragraph["children"][::2] == [
        {"tag": "a", "href": "https://example.edu/cat.png", "children": ["A cat"]},
        {"tag": "code", "children": ["{{x}}"]},
        {"tag": "output", "children": [], "formula": 0},
    ]


def test_an_answer_is_kept_through_new_wording_but_not_a_new_answer():
    def key(text, answer):
        return step(text + question(f"number: {answer}"))["question"]["key"]

    assert key("One.\n", 1) == key("Two.\n\nMore.\n", 1) != key("One.\n", 2)


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        (page("veiw: steps"), 4, "Did you mean view?"),
        (page("text: a", "view: stesp"), 5, "Did you mean steps?"),
        (page("tokenizer: gpt-2"), 4, "Did you mean gpt2?"),
        (page("text: a", "text: b"), 5, "Line 4 already sets text"),
        (page("text: “ cat”"), 4, "curly quotes"),
        (page('text: "a" and "b"'), 4, "Between double quotes"),
        (page("text: |", "cat: 1")[:16], 4, "Indent"),
        (page("merges: many"), 4, "not a whole number"),
        (page("point: #view > .panel"), 4, "no part of the page"),
        (page("point: pairs"), 4, "The view encode has no pairs"),
        (page("tokenizer: gpt2", "vocab-size: 300"), 5, "is for training"),
        (page("lab: minbpe", "stage: pairs"), 5, "basic, regex"),
        ("```page\ntext: a\n\n## Next\nWords.", 6, "end the block"),
        ("```pgae\ntext: a\n```", 3, "Did you mean ```page?"),
        ("'''page\ntext: a\n'''", 3, "backticks"),
        ("- item\n  ```page\n  text: a\n  ```", 4, "left edge"),
        ("Text\n##Next", 4, "space after"),
        ("## Step", 3, "no other step has"),
        ("### Explaination", 3, "Did you mean Explanation?"),
        ("### Question\nWhy?", 3, "has no answer"),
        ("- [x] a\n- [ ] b", 3, "below a line ### Question"),
        ("```answer\nnumber: 1\n```", 3, "needs a line ### Question"),
        ("### Question\n- [ ] a\n- [ ] b", 4, "exactly one"),
        ("### Question\n- [x] a\n- b", 5, "Start each choice"),
        (question("number: 1") + question("number: 2")[:13], 7, "already has its question"),
        (question("number: 1,000"), 5, "comma"),
        (question("number: 1", "within: a bit"), 6, "not a number"),
        (question("task: tokens()"), 5, "gives a number, where yes or no is needed"),
        (question("task: tokens() = 3"), 5, "write =="),
        (question("task: tokens > 3"), 5, "needs brackets"),
        (question('number: tokens("a", "gtp2")'), 5, "Did you mean gpt2?"),
        (question("number: tokens(text, text2)"), 5, "Name the tokenizer in quotes"),
        (question("merge: next"), 5, "view: steps"),
        (question("lab: scratch/merges"), 5, "Did you mean merge?"),
        ("One\ntwo {{tokns()}}", 4, "Did you mean tokens?"),
        ("| a |\n|---|\n| {{b}} |", 5, "no value called"),
        ("{{tokens(text2)}}", 3, "has no text2"),
        (question("task: tokens() > 3", "  and bytes() < 9"), 6, "one line"),
        ("{{tokens()", 3, "Cannot read the formula"),
        ("{{text.upper()}}", 3, "cannot hold"),
        ("{{open('a')}}", 3, "no function"),
        ("{{1}} " * 101, 3, "at most 100 formulas"),
        ("*" * 99 + "a" + "*" * 99, 3, "too many marks"),
        ("{{9 ** 9}}", 3, "cannot hold"),
        ("{{text * 9}}", 3, "where a number is needed"),
        ("{{" + "-" * 200 + "1}}", 3, "too many parts"),
        (" ".join(f'{{{{tokens("", "{id}")}}}}' for id in OFFER.tokenizers[:5]), 3, "at most 4"),
    ],
)
def test_a_mistake_is_named_with_its_line(body, line, said):
    with pytest.raises(LessonError) as caught:
        step(body)
    (mistake,) = caught.value.mistakes
    assert said in mistake["message"]
    assert mistake["line"] == line


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "line 1: A lesson starts with its title"),
        ("# Title\nText.", "line 1: The lesson has no step"),
        ("---\nlesson-format: 2\nnew: 1\n---\n# T", "^line 2: .* reads lesson format 1, not '2'"),
        ("# T\n" + "".join(f"## {n}\n" for n in range(101)), "line 102: .* at most 100 steps"),
        ("x" * (limits.LESSON_BYTES + 1), "at most 200,000"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_lesson(text, said):
    with pytest.raises(BpeError, match=said):
        read(text)


def test_a_damaged_file_gives_a_lesson_or_mistakes():
    lines, random_ = FIXTURE.read_text("utf-8").split("\n"), random.Random(0)
    outcomes = set()
    for _ in range(200):
        changed = list(lines)
        for _ in range(2):
            other = random_.choice(lines)
            changed[random_.randrange(len(lines))] = other[: random_.randrange(2 * len(other) + 1)]
        try:
            outcomes.add(type(read("\n".join(changed))))
        except LessonError as error:
            outcomes.add(type(error))
    assert outcomes == {dict, LessonError}


def test_the_build_lists_a_course_first_and_names_its_mistakes(tmp_path, monkeypatch):
    ours = [tmp_path / "01-bytes.md", tmp_path / "02-size.md"]
    course = [tmp_path / "Week 1.md", tmp_path / "size.md"]
    for path in ours + course:
        path.write_text(f"# {path.name}\n## Step")
    monkeypatch.setattr("bpe.site.lessons.OUR_LESSONS", ours)
    listed = json.loads(lessons_file(course, OFFER))
    assert [(each["id"], each["lesson"]["title"]) for each in listed] == [
        ("week-1", "Week 1.md"),
        ("size", "size.md"),
        ("bytes", "01-bytes.md"),
    ]
    ours[0].write_text("# T\n## Step\n" + page("tokenizer: qwen"))
    with pytest.warns(BpeWarning, match="The site leaves out the lesson 01-bytes"):
        assert [each["id"] for each in json.loads(lessons_file([], OFFER))] == ["size"]
    course[0].write_text("# T\n## Step\n" + page("view: x", "corpus: y"))
    with pytest.raises(BpeError, match=r"Week 1\.md:4: .*view.*\n.*Week 1\.md:5: .*corpus"):
        lessons_file(course, OFFER)


def test_the_build_works_out_the_formulas_that_need_no_page(tmp_path):
    (data,) = formats.write(bpe.train("cat cat", merges=2), "bpe").values()
    presets, path = [Preset("moby-dick", "", data), Preset("gpt2", "", data)], tmp_path / "a.md"

    def build(body):
        path.write_text(f"# T\n## Step\n{body}")
        return lessons_file([path], OFFER, presets)

    with patch("bpe.site.lessons.OUR_LESSONS", []):
        with pytest.raises(BpeError, match=r"a\.md:3: 'dog' is not one token.*\n.*a\.md:4: .*zero"):
            build('{{id("dog", "gpt2")}} {{id("cat")}}\n{{1 / tokens()}}\n' + page('text: ""'))
        for left_to_the_page in (
            '{{id("dog")}}\n' + page("corpus: harbour"),
            '{{id("dog", "o200k")}}',
            "{{1 / tokens()}} {{1 / len(messages)}} {{chat_tokens()}}",
            question('task: id("dog") > 1'),
        ):
            assert len(json.loads(build(left_to_the_page))) == 1


TASK = "### Question\nShorten it.\n```answer\ntask: characters() < 3\n{}```\n"


def test_the_build_tries_the_examples_of_a_task(tmp_path):
    (data,) = formats.write(bpe.train("cat cat", merges=2), "bpe").values()
    (tmp_path / "a.md").write_text(
        "# T\n## Step\n"
        + TASK.format("")
        + "```pass\ntext: ab\n```\n```fail\ntext: abc\nwhen: tokens() == 3\n```\n"
        + "```pass\ntext: abc\n```\n```fail\ntext: a\n```\n"
        + "```fail\ntext: abcd\nwhen: words() > 1\n```\n```solution\ntext: long\n```\n"
    )
    with patch("bpe.site.lessons.OUR_LESSONS", []), pytest.raises(BpeError) as caught:
        lessons_file([tmp_path / "a.md"], OFFER, [Preset("moby-dick", "", data)])
    assert re.findall(r"a\.md:(\d+): .*?(refuses|accepts|when)", str(caught.value)) == [
        ("15", "refuses"),
        ("18", "accepts"),
        ("21", "when"),
        ("25", "refuses"),
    ]


def test_examples_need_a_task_and_their_feedback_is_checked():
    with pytest.raises(BpeError, match="Only a task can have a fail block"):
        read("# T\n## S\n" + question("number: 1") + "\n```fail\ntext: a\n```\n")
    with pytest.raises(BpeError, match=r"^line 10: There is no value called 'txt'"):
        read("# T\n## S\n" + TASK.format("") + "```fail\ntext: abc\nfeedback: {{txt}}\n```\n")


def test_a_mended_question_keeps_the_key_that_it_is_given():
    step = TASK.format("key: short\n")
    assert read(f"# T\n## S\n{step}")["steps"][0]["question"]["key"] == "short"
    with pytest.raises(BpeError, match="saved under this key"):
        read(f"# T\n## S\n{step}## Copy\n{step}")


@pytest.mark.parametrize("command", ["site", "serve"])
def test_the_command_names_a_mistake_before_it_builds(command, tmp_path, capsys):
    (tmp_path / "a.md").write_text("# T\n## Step\n" + page("corpus: ours", "view: \x1b[2J"))
    assert main([command, str(tmp_path / "site"), "--lesson", str(tmp_path / "a.md")]) == 1
    said = capsys.readouterr().err
    assert "a.md:5: There is no view" in said
    assert "\x1b" not in said
    assert not (tmp_path / "site").exists()


def test_the_manual_has_every_name_and_its_examples_are_right():
    names = [*settings.NAMES, *settings.PARTS, *formulas.FUNCTIONS, *formulas.NAMES]
    described = MANUAL + (ROOT / "docs/training.md").read_text("utf-8").replace("_", "-")
    missing = [name for name in names if not re.search(rf"`{name}[`(]", described)]
    unlisted = {f"text{number}" for number in range(3, 8)}
    assert set(missing) == unlisted, "Describe each name in lessons.md or training.md."
    whole, block, task = re.findall(r"````markdown\n(.*?)````", MANUAL, re.S)
    assert len(read(whole)["steps"]) == 2
    assert step(block)["setup"]["settings"]["text"] == "def cat():\n    return 1"
    assert len(step(f"### Question\nGroup it.\n{task}")["question"]["examples"]) == 2
    examples = re.findall(r"(?m)^\| `(.*)` \|", MANUAL.partition("| example |")[2].split("\n\n")[0])
    assert [formulas.check(example) for example in examples] == [[]] * 5


def test_the_page_names_each_part_that_a_step_can_point_at():
    markup = "".join(path.read_text("utf-8") for path in (ROOT / "web/src").rglob("*.tsx"))
    assert set(re.findall(r'\bpart="([\w-]+)"', markup)) == settings.PARTS.keys()
