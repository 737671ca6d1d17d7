"""Random tokenizer.json files, of every component that the tokenizers library ships."""

import base64
import json
import random

import tokenizers
from format_helpers import added_token, byte_level, split_step

from bpe.models.bpe.byte_spelling import spell

FRAGMENTS = [
    *"aaabbc   \n\t\r.,!'-_#|1²▁Ġ\x00\x01\x85\xa0\u200b\u3000\ufffd",
    *"AÉéΣςİßвﬁ´㋿猫あ한🙂\u0301\u0323\u0334\u093e\u1161\u1abf\u1c89\u2e43\U00011938",
    *["ab", " ab", "  ", "123", " n't", "##", "</w>", "<s>", "[X]", "<0x41>", "ｅ\u0301"],
]
BEHAVIORS = ["Isolated", "Removed", "Contiguous", "MergedWithPrevious", "MergedWithNext"]
REGEXES = [r"\s+", " {2,}", "[0-9]{2}", r"\p{L}+", "a|b+", r"[^\s\p{L}]", r"\w\w", "^a", r"\s$"]


def random_text(generator, longest=10):
    return "".join(generator.choices(FRAGMENTS, k=generator.randint(0, longest)))


class Composer(random.Random):
    def __init__(self, seed, charsmap=None):
        super().__init__(seed)
        self.charsmap = charsmap
        self.is_byte_level = self.random() < 0.25  # which chance alone would seldom give

    def flag(self):
        return self.random() < 0.5

    def pattern(self, *more):
        if self.flag():
            return {"String": self.choice([" ", "a", "ab", "▁", ".", "'"])}
        return {"Regex": self.choice([*REGEXES, *more])}

    def replace(self, *more):
        content = self.choice(["", " ", "▁", "b", "a b", "\\1"])
        return {"type": "Replace", "pattern": self.pattern(*more), "content": content}

    def metaspace(self):
        return {
            "type": "Metaspace",
            "replacement": self.choice("▁▁▁_"),
            "prepend_scheme": self.choice(["always", "first", "never"]),
            "split": self.flag(),
        }

    def normalizer(self):
        plain = ["NFC", "NFD", "NFKC", "NFKD", "Lowercase", "StripAccents", "Nmt", "ByteLevel"]
        bert = {key: self.flag() for key in ("clean_text", "handle_chinese_chars", "lowercase")}
        charsmap = base64.b64encode(self.charsmap or b"").decode()
        return self.choice(
            [
                *({"type": kind} for kind in plain),
                {"type": "BertNormalizer", "strip_accents": self.choice([None, True, False])}
                | bert,
                {"type": "Strip", "strip_left": self.flag(), "strip_right": self.flag()},
                {"type": "Prepend", "prepend": self.choice(["▁", " ", "a "])},
                self.replace(),
                self.replace("(?<=a)(?!a)"),
                *[{"type": "Precompiled", "precompiled_charsmap": charsmap}] * bool(charsmap),
            ]
        )

    def pre_tokenizer(self):
        plain = ["BertPreTokenizer", "Whitespace", "WhitespaceSplit", "UnicodeScripts"]
        return self.choice(
            [
                *({"type": kind} for kind in plain),
                *[byte_level(add_prefix_space=self.flag(), use_regex=self.flag())] * 3,
                *[self.metaspace()] * 3,
                {"type": "CharDelimiterSplit", "delimiter": self.choice(" -.")},
                {"type": "Digits", "individual_digits": self.flag()},
                {"type": "FixedLength", "length": self.randint(1, 4)},
                {"type": "Punctuation", "behavior": self.choice(BEHAVIORS)},
                split_step(self.pattern(), self.choice(BEHAVIORS), self.flag()),
            ]
        )

    def decoder(self):
        strip = {"start": self.randint(0, 2), "stop": self.choice([0, 0, 1])}
        return self.choice(
            [
                {"type": "BPEDecoder", "suffix": self.choice(["</w>", "a"])},
                {"type": "ByteFallback"},
                *[byte_level()] * 2,
                {
                    "type": "CTC",
                    "pad_token": "b",
                    "word_delimiter_token": "|",
                    "cleanup": self.flag(),
                },
                *[{"type": "Fuse"}] * 2,
                self.metaspace(),
                self.replace("b*", "$"),
                {"type": "Strip", "content": self.choice(" a▁")} | strip,
                {"type": "WordPiece", "prefix": "##", "cleanup": self.flag()},
            ]
        )

    def stage(self, step, key):
        steps = [step() for _ in range(self.randint(0, 3))]
        if steps[1:] or self.random() < 0.1:
            return {"type": "Sequence", key: steps}
        return steps[0] if steps else None

    def post_processor(self):
        ends = {"cls": ["<unk>", 0], "sep": ["a", 1]}
        single = [{"Sequence": {"id": "A", "type_id": 0}}]
        single.insert(self.flag(), {"SpecialToken": {"id": "x", "type_id": 0}})
        special = {"x": {"id": "x", "ids": [1, 0], "tokens": ["a", "<unk>"]}}
        template = {"type": "TemplateProcessing", "single": single, "pair": single}
        one = self.choice(
            [
                {"type": "BertProcessing"} | ends,
                {"type": "RobertaProcessing", "trim_offsets": False, "add_prefix_space": True}
                | ends,
                template | {"special_tokens": special},
            ]
        )
        untrimmed = byte_level(trim_offsets=False)
        both = {"type": "Sequence", "processors": [untrimmed, one]}
        return self.choice([None, untrimmed, one, both])

    def model(self, chunks):
        """A model whose tokens are mostly taken from `chunks`."""
        kind = self.choice(["BPE", "BPE", "BPE", "WordPiece", "Unigram", "WordLevel"])
        if kind == "BPE" or self.is_byte_level:
            return self.bpe(chunks)
        cuts = [(chunk, self.randrange(len(chunk))) for chunk in chunks * 3]
        keys = ["<unk>", "a", *(chunk[at : at + self.randint(1, 4)] for chunk, at in cuts)]
        if kind == "Unigram":
            keys = dict.fromkeys([*keys, *self.byte_tokens()])
            vocab = [[key, self.choice([-1.0, -2.0, -9 * self.random()])] for key in keys]
            return {"type": kind, "unk_id": 0, "vocab": vocab, "byte_fallback": self.flag()}
        prefix = self.choice(["##", "##", ""])
        keys = dict.fromkeys([*keys, *(prefix + key for key in keys if self.random() < 0.9)])
        model = {"type": kind, "unk_token": "<unk>", "vocab": numbered(keys)}
        limit = self.choice([4, 100])
        return model | {"continuing_subword_prefix": prefix, "max_input_chars_per_word": limit}

    def byte_tokens(self):
        share = self.choice([0, 0.8, 1])
        return [f"<0x{value:02X}>" for value in range(256) if self.random() < share]

    def bpe(self, chunks):
        prefix, suffix = self.choice(["", "", "##"]), self.choice(["", "", "</w>"])
        words = [[chunk[0], *(prefix + letter for letter in chunk[1:])] for chunk in chunks]
        words = [[*word[:-1], word[-1] + suffix] for word in words]
        letters = spell(bytes(range(256))) if self.flag() else ""
        keys, merges = ["<unk>", "a", *letters, *(key for word in words for key in word)], []
        for word in self.choices(words, k=40) if words else ():
            if word[1:]:
                at = self.randrange(len(word) - 1)
                merges.append(word[at : at + 2])
                word[at : at + 2] = [word[at] + word[at + 1].removeprefix(prefix)]
                keys.append(word[at])
        byte_fallback = self.random() < 0.3 and not self.is_byte_level
        return {
            "type": "BPE",
            "unk_token": self.choice([None, "<unk>"]),
            "continuing_subword_prefix": prefix or None,
            "end_of_word_suffix": suffix or None,
            "fuse_unk": self.flag(),
            "byte_fallback": byte_fallback,
            "ignore_merges": self.random() < 0.3,
            "vocab": numbered([*keys, *self.byte_tokens() * byte_fallback]),
            "merges": merges,
        }

    def added_tokens(self):
        flags = ("single_word", "lstrip", "rstrip", "normalized", "special")
        texts = self.sample(["<unk>", "<s>", "[X]", "Éc", "猫猫"], self.randint(0, 3))
        return [added_token(text, **{f: self.random() < 0.3 for f in flags}) for text in texts]

    def file(self):
        file = {
            "version": "1.0",
            "added_tokens": self.added_tokens(),
            "normalizer": self.stage(self.normalizer, "normalizers"),
            "pre_tokenizer": self.stage(self.pre_tokenizer, "pretokenizers"),
            "post_processor": self.post_processor(),
            "decoder": self.stage(self.decoder, "decoders"),
        }
        if self.is_byte_level:
            spelling = byte_level(add_prefix_space=self.flag(), use_regex=self.flag())
            steps = [self.pre_tokenizer(), spelling, self.pre_tokenizer()]
            steps = [step for step in steps if step is spelling or self.flag()]
            file["pre_tokenizer"] = {"type": "Sequence", "pretokenizers": steps}
            file["decoder"] = byte_level()
        empty = {"type": "BPE", "vocab": {}, "merges": []}
        stages = tokenizers.Tokenizer.from_str(
            json.dumps(file | {"model": empty, "added_tokens": []})
        )
        chunks = [random_text(self) for _ in range(12)]
        if stages.normalizer is not None:
            chunks = list(map(stages.normalizer.normalize_str, chunks))
        if stages.pre_tokenizer is not None:
            split = stages.pre_tokenizer.pre_tokenize_str
            chunks = [chunk for text in chunks for chunk, _ in split(text)]
        return file | {"model": self.model(list(filter(None, chunks)))}


def numbered(keys):
    return {key: id for id, key in enumerate(dict.fromkeys(keys))}
