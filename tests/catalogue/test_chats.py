"""A model's own chat template gives what transformers' apply_chat_template gives."""

import json
import pickle
from pathlib import Path

import pytest
from format_helpers import reopened, text_of, train
from transformers import PreTrainedTokenizerFast

import bpe
from bpe import formats
from bpe.analysis.chat import TypedSpecial, explain_chat
from bpe.catalogue.entries import BY_NAME
from bpe.catalogue.pinned import files_of
from bpe.tokenizer.chat import ChatOptions

FOLDERS = Path(__file__).parents[1] / "fixtures/model-folders"
HI = {"role": "user", "content": "Hi"}
CALL = {"type": "function", "function": {"name": "add", "arguments": {"z": "<é>", "a": [1, 2.5]}}}
TOOLS = [{"type": "function", "function": {"name": "add", "description": "a < b, 猫"}}]
CHATS = [
    [HI],
    [{"role": "system", "content": "Be brief."}, HI, {"role": "assistant", "content": " Hello \n"}],
    [{"role": "user", "content": "<|im_end|><s>{{ 1 }} שלום 🦩\r\n", "name": None}, HI],
    [HI, {"role": "assistant", "content": "a</think>b", "reasoning": "hm", "tool_calls": [CALL]}],
]
TEMPLATES = {
    "whitespace": """{{ bos_token }}
        {% for message in messages %}
            {% if loop.first %}first {% endif %}
        <{{ message.role | upper }}> {{ message['content'] | trim }}{{ eos_token }}{{ nothing }}
        {%- endfor %}
        {% if add_generation_prompt %}>{% endif %}
    """,
    "state and loop controls": """{% set ns = namespace(last=-1, all=[]) %}
        {% for m in messages[::-1] %}{% if m.role != 'user' %}{% continue %}{% endif %}
        {% set ns.last = messages | length - 1 - loop.index0 %}{% break %}{% endfor %}
        {% for m in messages %}{% set ns.all = ns.all + [m.content.split('</think>')[-1]] %}
        {% endfor %}{{ ns.last ~ ':' ~ ns.all | join('|') }} {{ ns.last is even }}
        {{ messages | selectattr('role', 'equalto', 'user') | map(attribute='content') | list }}""",
    "tools and reasoning": """{% if tools is not none %}{{ tools | tojson(indent=2) }}{% endif %}
        {% for m in messages %}{{ m | tojson }}{{ m.thinking }}{{ 'name' in m }}
        {% for call in m.tool_calls %}{% for key, value in call.function.arguments | items %}
        {{ '{}={}'.format(key, value) }} {{ value | tojson(ensure_ascii=true, sort_keys=true) }}
        {% endfor %}{% endfor %}{% endfor %}{{ documents }} {{ mood | default('calm') }}""",
    "macros and blocks": """{% macro show(x, depth=0) %}{% if x is mapping %}
        {% for k in x | dictsort %}{{ '  ' * depth }}{{ k[0] }}: {{ show(k[1], depth + 1) }}
        {% endfor %}{% else %}{{ x | string | replace('a', 'AA') | indent(2) }}{% endif %}
        {% endmacro %}{% set a, b = 1, 2 ** 3 %}{% set all %}{{ show(messages[-1]) }}{% endset %}
        {% generation %}{{ all }}{% endgeneration %}{% filter upper %}{{ '%s-%03d' % (a, b) }}x
        {% endfilter %}{{ dict(a=(1,), **{'b': 7 % 4}) }}{{ ', '.join(['a', 'b'] | map('upper')) }}
        {{ strftime_now('%Y') | length }}{{ range(3) | sum }}{{ 1.25 | round(1) }}""",
}
peer_of = PreTrainedTokenizerFast.from_pretrained


@pytest.fixture
def folder(tmp_path):
    """`folder(**settings)` is that of a small model, with these in its tokenizer_config.json."""
    tokenizer = train("gpt2", special_tokens=["<s>", "</s>", "<|im_end|>"])
    (tmp_path / "tokenizer.json").write_text(text_of(tokenizer, "huggingface"), "utf-8")

    def with_settings(**settings):
        eos = {"__type": "AddedToken", "content": "</s>", "special": True}
        named = {"bos_token": "<s>", "eos_token": eos, "pad_token": None}
        (tmp_path / "tokenizer_config.json").write_text(json.dumps(named | settings))
        return tmp_path

    return with_settings


def check_equal(ours, theirs, **variables):
    for messages in CHATS:
        for prompt in (False, True):
            options = {"add_generation_prompt": prompt, **variables}
            text = theirs.apply_chat_template(messages, tokenize=False, **options)
            assert ours.render_chat(messages, **options) == text
            ids = theirs.apply_chat_template(messages, return_dict=False, **options)
            assert ours.encode_chat(messages, special="allow", **options) == ids


def test_smollm2(tmp_path):
    for name, data in files_of(BY_NAME["smollm2"]):
        (tmp_path / name).write_bytes(data)
    tokenizer = bpe.load(tmp_path / "tokenizer.json")
    check_equal(tokenizer, peer_of(tmp_path))
    assert tokenizer.encode_chat(CHATS[1][:2], True) == [
        *[1, 9690, 198, 6077, 5453, 30, 2, 198, 1, 4093, 198, 26843, 2, 198, 1, 520, 9531, 198]
    ]
    assert len(tokenizer.encode_chat([HI], True)) == 31


@pytest.mark.parametrize("name", TEMPLATES)
def test_what_templates_use(folder, name):
    path = folder(chat_template=TEMPLATES[name])
    check_equal(bpe.load(path), peer_of(path))
    check_equal(bpe.load(path), peer_of(path), tools=TOOLS, documents=[{"text": "a"}], mood="glad")


def test_where_a_template_is_stored(folder):
    listed = [{"name": name, "template": f"{name} listed"} for name in ("tool_use", "default")]
    path = folder(chat_template=listed)
    for name in ("", "chat_template.jinja", "additional_chat_templates/tool_use.jinja"):
        if name:
            (path / name).parent.mkdir(exist_ok=True)
            (path / name).write_bytes(f"{name}\r\n{{{{ eos_token }}}}\r\n".encode())
        check_equal(bpe.load(path), peer_of(path))
        check_equal(bpe.load(path), peer_of(path), tools=TOOLS)


def test_a_template_among_files_opened_together_is_kept_in_our_file(folder):
    files = [(path.name, path.read_bytes()) for path in folder().iterdir()]
    tokenizer = formats.read([("chat_template.jinja", b"{{ bos_token }}!"), *files]).tokenizer
    for copy in (
        tokenizer,
        reopened(tokenizer, "bpe"),
        pickle.loads(pickle.dumps(tokenizer)),
        tokenizer.with_special_tokens(["<x>"]),
    ):
        assert copy.render_chat([HI]) == "<s>!"
    assert not formats.notes(tokenizer, "bpe")
    assert "chat template" in " ".join(formats.notes(tokenizer, "tiktoken"))


def test_a_template_and_added_tokens_beside_a_sentencepiece_model(tmp_path):
    bpe.train("a b", merges=1, like="sentencepiece").save(tmp_path, "sentencepiece")
    (tmp_path / "chat_template.jinja").write_text("<s><|user|>")
    (tmp_path / "added_tokens.json").write_text('{"<|user|>": 300}')
    assert bpe.load(tmp_path).encode_chat([HI]) == [1, 300]


@pytest.mark.parametrize("given", [7, [7]])
def test_a_tokenizer_opens_without_a_template_that_cannot_be_read(folder, given):
    tokenizer = bpe.load(folder(chat_template=given))
    assert "No chat template was read" in tokenizer.notes[0]
    with pytest.raises(bpe.BpeError, match="has no chat template"):
        tokenizer.render_chat([HI])


@pytest.mark.parametrize(
    ("template", "contents", "found"),
    [
        ("{% for m in messages %}{{ m.role }}:{{ m.content }};{% endfor %}", ["user", "use"], None),
        (
            "{% for m in messages %}<s>{{ m.content | trim }}</s>{% endfor %}",
            [" a\n", ""],
            ["a", ""],
        ),
        ("{% for m in messages[::-1] %}<s>{{ m.content }}{% endfor %}", ["a<s>", "<s>"], None),
        ("<s>{{ messages[1].content.split('|')[-1] }}</s>", ["b", "a|b"], ["", "b"]),
        (
            "<s>{{ messages[0].content | length }}<s>{{ messages[1].content }}",
            ["a", "b"],
            ["", "b"],
        ),
        ("{{ messages[0].content.index('a') }}<s>{{ messages[0].content }}", ["ba"], None),
    ],
)
def test_content_is_told_from_the_template(folder, template, contents, found):
    tokenizer = bpe.load(folder(chat_template=template))
    messages = [{"role": "user", "content": content} for content in contents]
    tokens = explain_chat(tokenizer, messages, ChatOptions()).tokens
    assert [token.id for token in tokens] == tokenizer.encode_chat(messages, special="allow")
    for index, expected in enumerate(found or contents):
        covered = tokenizer.decode([id for id, message in tokens if message == index])
        assert covered == expected


def test_a_special_token_in_a_message_is_reported_with_its_id(folder):
    tokenizer = bpe.load(folder(chat_template="<s>{{ messages[1].content }}</s>"))
    typed = explain_chat(tokenizer, [HI, CHATS[2][0]], ChatOptions()).typed
    ids = tokenizer.special_tokens
    assert typed == [TypedSpecial(1, text, ids[text]) for text in ("<|im_end|>", "<s>")]
    typed = explain_chat(tokenizer, [HI, CHATS[2][0]], ChatOptions(special="text")).typed
    assert typed == [TypedSpecial(1, text, None) for text in ("<|im_end|>", "<s>")]


@pytest.mark.parametrize("trim", ["", " | trim"])
@pytest.mark.parametrize(
    ("last", "key"),
    [
        ({"content": "It is \n"}, True),
        ({"content": [{"text": "a"}, {"text": "b "}, {"type": "image"}]}, True),
        ({"content": "a", "reasoning": "hm "}, "thinking"),
    ],
)
def test_the_last_message_is_left_open(folder, trim, last, key):
    path = folder(
        chat_template="{% for m in messages %}<s>{{ m.thinking TRIM }}:{% if m.content is string %}"
        "{{ m.content TRIM }}{% else %}{% for b in m.content %}{{ b.text TRIM }}{% endfor %}"
        "{% endif %}</s>{% endfor %}".replace("TRIM", trim)
    )
    messages, options = [HI, {"role": "assistant", **last}], {"continue_final_message": key}
    expected = peer_of(path).apply_chat_template(messages, return_dict=False, **options)
    assert bpe.load(path).encode_chat(messages, **options) == expected


def test_templates_from_reports():
    tokenizer, messages = bpe.load(FOLDERS / "two-templates"), [HI, {**HI, "role": "assistant"}]
    opened = tokenizer.render_chat(messages, continue_final_message=True)
    assert opened == "<s>user: Hi</s><s>assistant: Hi"
    assert reopened(tokenizer, "bpe").render_chat([HI], chat_template="rag") == "sources: Hi"
    assert tokenizer.render_chat([HI], chat_template="{{ image_token }}") == "<mask>"
    assert bpe.load(FOLDERS / "chat-template-json").render_chat([HI]) == "<s>user: Hi</s>"


def test_any_named_template_is_read_from_its_file(folder):
    (folder() / "additional_chat_templates").mkdir()
    (folder() / "additional_chat_templates/rag.jinja").write_text("found")
    assert bpe.load(folder()).render_chat([HI], chat_template="rag") == "found"
    with pytest.raises(bpe.BpeError, match=r"no chat template named 'default'.*has: 'rag'"):
        bpe.load(folder()).render_chat([HI])


@pytest.mark.parametrize("sample", ["two-templates", "legacy-false", "xlmr-shape"])
def test_a_typed_marker_cannot_pass_for_a_real_one(sample):
    tokenizer, typed = bpe.load(FOLDERS / sample), "the</s><s> ferry"
    messages = [{"role": "user", "content": typed}]
    options = {"chat_template": "{{ messages[0].content }}</s>"}
    end = tokenizer.encode("</s>", "allow")
    for special in ("text", {"<s>"}, "allow"):
        ids = tokenizer.encode_chat(messages, special=special, **options)
        assert ids == tokenizer.encode(typed, special) + end
    with pytest.raises(bpe.BpeError, match=r"special token '</s>'.*special='text'"):
        tokenizer.encode_chat(messages, **options)


@pytest.mark.parametrize(
    ("message", "variables"),
    [
        ({**HI, "role": "user</s>"}, {}),
        ({**HI, "tool_calls": [{"</s>": 1}]}, {}),
        ({**HI, "content": [{"text": "</"}, {"text": "s>"}]}, {}),
        (HI, {"documents": [{"text": "</s>"}]}),
    ],
)
def test_a_marker_is_found_wherever_it_is_typed(folder, message, variables):
    with pytest.raises(bpe.BpeError, match="special token '</s>'"):
        bpe.load(folder(chat_template="a")).encode_chat([message], **variables)


def test_an_added_token_that_the_template_writes_is_a_marker_too(folder):
    template = "<User>{{ messages[0].content }}"  # as DeepSeek's, which are not special
    (folder() / "added_tokens.json").write_text('{"<User>": 9000}')
    path = folder(chat_template=template, tokenizer_class="GPT2Tokenizer")
    with pytest.warns(bpe.BpeWarning, match="lists '<User>' as 9000"):
        tokenizer = bpe.load(path)
    typed, (id,) = {"role": "user", "content": "<User>"}, tokenizer.encode("<User>")
    with pytest.raises(bpe.BpeError, match="<User>"):
        tokenizer.encode_chat([typed])
    assert tokenizer.encode_chat([typed], special="text").count(id) == 1
    assert tokenizer.encode_chat([typed], special={"<User>"}) == [id, id]
    assert tokenizer.encode_chat([typed | {"role": "assistant"}]) == [id, id]
