"""Each course's kind of tokenizer, as a named set of options."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Convention(NamedTuple):
    title: str
    summary: str  # how this kind differs
    options: Mapping[str, Any]


CONVENTIONS: Mapping[str, Convention] = {
    "minbpe-basic": Convention(
        "minbpe: BasicTokenizer",
        "It starts from bytes and does not split the text, so a token may span several words.",
        {"split": "none"},
    ),
    "minbpe": Convention(
        "minbpe: RegexTokenizer",
        "It starts from bytes, and merges only inside the chunks of GPT-4's split.",
        {"split": "gpt4"},
    ),
    "tinybpe": Convention(
        "tinyBPE",
        "It starts from bytes and splits as GPT-4 does, but keeps marks with their letters.",
        {"split": "gpt4-marks"},
    ),
    "cs336": Convention(
        "Stanford CS336",
        "It starts from bytes, gives a tie to the greatest pair, and counts special tokens in the "
        "vocabulary size.",
        {"split": "gpt2", "tie_break": "greatest-bytes", "size_counts": "all"},
    ),
    "hf-course": Convention(
        "Hugging Face course: BPE",
        "It starts from the characters of the corpus, and any other character becomes [UNK].",
        {"alphabet": "characters", "split": "gpt2", "size_counts": "all"},
    ),
    "sennrich": Convention(
        "Sennrich, Haddow and Birch",
        "It starts from characters, and ends each word with </w> as a symbol of its own.",
        {"alphabet": "characters", "word_marks": "end-symbol", "split": "words"},
    ),
    "subword-nmt": Convention(
        "subword-nmt",
        "It joins </w> to the last character of each word, gives a tie to the greatest pair, and "
        "stops when no pair occurs twice.",
        {
            "alphabet": "characters",
            "word_marks": "end-suffix",
            "split": "words-by-spaces",
            "tie_break": "greatest-bytes",
            "min_count": 2,
        },
    ),
    "jurafsky-martin": Convention(
        "Jurafsky and Martin: current draft",
        "It starts from characters, keeps the space before each word, and reads the commonest "
        "words first.",
        {"alphabet": "characters", "split": "words-with-space", "tie_break": "commonest-word"},
    ),
    "jurafsky-martin-classic": Convention(
        "Jurafsky and Martin: earlier drafts",
        "It starts from characters and ends each word with _, as Dive into Deep Learning does too.",
        {"alphabet": "characters", "word_marks": "end-underscore", "split": "words"},
    ),
    "sentencepiece": Convention(
        "SentencePiece, as in Llama 2",
        "It starts from characters, writes each space as ▁, and spells any other character in "
        "bytes.",
        {
            "alphabet": "byte-fallback",
            "word_marks": "start-symbol",
            "split": "sentencepiece",
            "tie_break": "shortest",
            "allowed_tokens": "sentencepiece",
            "unknown_token": "<unk>",
            "special_tokens": ["<s>", "</s>"],
            "size_counts": "all",
        },
    ),
    "wordpiece": Convention(
        "Hugging Face course: WordPiece",
        "It marks the inside of a word with ##, and merges the pair whose count is highest for "
        "the counts of its two parts.",
        {
            "model": "wordpiece",
            "alphabet": "characters",
            "word_marks": "inner-prefix",
            "split": "bert",
        },
    ),
    "sentencepiece-unigram": Convention(
        "SentencePiece: Unigram",
        "It starts from the strings that repeat, learns their probabilities by EM, and drops the "
        "least useful quarter in each round.",
        {
            "model": "unigram",
            "pruning": "sentencepiece",
            "word_marks": "start-symbol",
            "split": "sentencepiece",
            "allowed_tokens": "sentencepiece",
            "special_tokens": ["<s>", "</s>"],
            "size_counts": "all",
        },
    ),
    "hf-course-unigram": Convention(
        "Hugging Face course: Unigram by hand",
        "It starts from the parts of each word, takes their counts as probabilities, and drops "
        "the least useful tenth in each round.",
        {"model": "unigram", "pruning": "hf-course", "alphabet": "characters", "split": "words"},
    ),
    "hf-course-unigram-code": Convention(
        "Hugging Face course: Unigram in code",
        "It starts from three times as many strings as the size, and drops a whole tenth in each "
        "round, so it may end below the size.",
        {
            "model": "unigram",
            "pruning": "hf-course-code",
            "alphabet": "characters",
            "word_marks": "start-symbol",
            "split": "sentencepiece",
        },
    ),
}

MERGING_CONVENTIONS = [
    name for name, each in CONVENTIONS.items() if each.options.get("model") != "unigram"
]
