"""The comparisons with transformers' AutoTokenizer, and with the tokenizers library."""

from itertools import pairwise

import tokenizers
from format_helpers import PROBES, generated_texts, ids_of, mismatches

import bpe
from bpe.tokenizer import definition_of

TEXTS = [*PROBES, "x\n\n1 185 0", *generated_texts(40)]
WORDS = ["the ferry", "Hello, the harbour's 1850 boats!", ""]
CHAT = [{"role": "user", "content": "the ferry"}, {"role": "assistant", "content": "Yes."}]


def auto(path):
    from transformers import AutoTokenizer  # which takes seconds

    return AutoTokenizer.from_pretrained(path)


def assert_agree(ours, theirs, pads_left=False):
    specials = list(ours.special_tokens)
    texts = [*TEXTS, *(f"a {text}b{text} " for text in specials[:9] + specials[-3:])]
    for text, pair in [*((text, None) for text in texts), *zip(texts, texts[2:], strict=False)]:
        for template in (True, False):
            options = {"special": "allow", "template": template, "pair": pair}
            found = theirs(
                [text if pair is None else (text, pair)],
                add_special_tokens=template,
                return_token_type_ids=True,
            )
            assert found.input_ids == [ours.encode(text, **options)], (text, pair)
            assert found.token_type_ids == [ours.type_ids(text, **options)]
    assert len(theirs) == len(ours.tokens)
    assert set(theirs.all_special_tokens) >= set(specials)
    for role, text in ours.roles.items():
        assert getattr(theirs, f"{role}_token_id") == ours.token_to_id(text)
    ids = ours.encode(WORDS[0], template=True)
    assert theirs.decode(ids, skip_special_tokens=True) == ours.decode(ids, skip_special=True)
    short, long, _ = theirs(WORDS, padding=True).input_ids
    padding = [theirs.pad_token_id] * (len(long) - len(ids))
    assert short == (padding + ids if pads_left else ids + padding)
    if definition_of(ours).chat_templates:
        assert theirs.apply_chat_template(CHAT, return_dict=False) == ours.encode_chat(CHAT)


def assert_equal_offsets(ours, theirs):
    """Where no step adds text. What it adds covers nothing here, and the next character there."""
    for text, pair in pairwise(WORDS):
        tokens = ours.encode_with_offsets(text, template=True, pair=pair)
        spans = theirs([(text, pair)], return_offsets_mapping=True).offset_mapping[0]
        for (id, start, end), span in zip(tokens, spans, strict=True):
            assert (start, end) == span or (
                start == end and ours.id_to_token(id) in ("▁", "</w>", "_")
            )


def check_saved_folder(ours, folder, pads_left=False):
    ours.save(folder, "huggingface")
    assert_agree(ours, theirs := auto(folder), pads_left)
    assert_equal_offsets(ours, theirs)
    assert bpe.load(folder).roles.items() >= ours.roles.items()


def in_library(file):
    theirs = tokenizers.Tokenizer.from_str(file)
    theirs.no_truncation()
    theirs.no_padding()
    return theirs


def assert_equal_to_the_library(ours, file, texts):
    """Gives `texts` and more that hold the added tokens, and the library's ids for them."""
    theirs = in_library(file)
    added = [token.content for _, token in sorted(theirs.get_added_tokens_decoder().items())]
    texts = [*texts, "".join(added), *(f"a \n{token}  b{token}c" for token in added)]
    ids = [encoding.ids for encoding in theirs.encode_batch_fast(texts)]
    assert not mismatches(texts, ids_of(ours, texts, template=True), ids)
    for skip in (False, True):
        assert not mismatches(texts, ours.decode_batch(ids, skip), theirs.decode_batch(ids, skip))
    return texts, ids
