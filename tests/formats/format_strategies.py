"""Odd but valid tokenizers, over so few letters that their rules interfere."""

from format_helpers import added_token, before_bytes, hugging_face_file, split_step
from hypothesis import strategies as st

from bpe.models.bpe.byte_spelling import spell

ADDED = ["<s>", "<s>>", "s>", "ab", "a b", "  ", "e\u0301!", "<終>"]
BEHAVIORS = ["Isolated", "Removed", "Contiguous", "MergedWithPrevious", "MergedWithNext"]

texts = st.lists(
    st.lists(st.sampled_from([*"aaabbc  1-\n", "é", "e\u0301", "11", *ADDED]), max_size=10).map(
        "".join
    ),
    min_size=8,
    max_size=8,
)


@st.composite
def merge_lists(draw, letters=b"abc 1"):
    """Pairs of bytes. Each part is made earlier; a pair or its result may come twice."""
    tokens, pairs = [bytes([letter]) for letter in letters], []
    for _ in range(draw(st.integers(0, 10))):
        pairs.append((draw(st.sampled_from(tokens)), draw(st.sampled_from(tokens))))
        tokens.append(b"".join(pairs[-1]))
    return pairs


_steps = st.builds(
    split_step,
    st.sampled_from([r"\s+", "a", r"\p{N}{1,2}+", "b$|-", {"String": "-"}, {"String": "a."}]),
    st.sampled_from(BEHAVIORS),
    st.booleans(),
) | st.fixed_dictionaries({"type": st.just("Digits"), "individual_digits": st.booleans()})

_flags = dict.fromkeys(("special", "lstrip", "rstrip", "single_word", "normalized"), st.booleans())


@st.composite
def hugging_face_files(draw):
    merges = [f"{spell(left)} {spell(right)}" for left, right in draw(merge_lists())]
    added = st.builds(added_token, st.sampled_from(ADDED), **_flags)
    return hugging_face_file(
        draw(st.permutations(merges) | st.just(merges)),
        extra=["<unk>", *draw(st.lists(st.sampled_from(["abc", "Ġa", "<s>"]), max_size=2))],
        without=draw(st.sampled_from([b"", b"", b"-", b"\xa9-"])),
        model={
            "ignore_merges": draw(st.booleans()),
            "unk_token": draw(st.sampled_from([None, "<unk>"])),
            "fuse_unk": draw(st.booleans()),
        },
        normalizer=draw(st.sampled_from([None, {"type": "NFC"}])),
        added_tokens=draw(st.lists(added, max_size=3, unique_by=lambda token: token["content"])),
        pre_tokenizer=before_bytes(
            *draw(st.lists(_steps, max_size=2)),
            add_prefix_space=draw(st.booleans()),
            use_regex=draw(st.booleans()),
        ),
    )
