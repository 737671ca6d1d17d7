"""Names the files that people open by mistake, and says what to open in their place."""

import re

from bpe.errors import BpeError, quoted
from bpe.formats.file_text import FileText
from bpe.formats.model_folder.config import looks_special

_BY_START = {
    r"\Z": "The file is empty. Save or download it again.",
    r"\[?\\u0000\]? 0\n": (
        "This is a .vocab listing, which is for reading and has lost bytes. Open the .model, "
        ".tbpe or .merges file that was saved beside it."
    ),
    r"version https://git-lfs": (
        "This is a Git LFS pointer, not the file that it points to. Run `git lfs pull`, or "
        "download the file itself."
    ),
    r"(?i:<!doctype html|<html)": (
        "This is a web page, perhaps the one that shows the file. Download the raw file."
    ),
    r"\{[%{#]": (
        "This is a chat template, which has no tokens. Open it together with the model's "
        "tokenizer.json."
    ),
    r"//|/\*": "The file starts with a comment, which no tokenizer format allows. Remove it.",
    r"<(?:unk|pad)>\t-?\d": (
        "This is a SentencePiece vocabulary listing, which has lost the model's settings. Open "
        "the .model file that was saved beside it."
    ),
}
_FROM_THE_MODEL = "Open the tokenizer.json of the model that it was made from, or hf:OWNER/NAME."
_BY_SIGNATURE = {
    rb"GGUF[\x00-\x09]": f"a GGUF model, which only names its split. {_FROM_THE_MODEL}",
    rb'(?s).{4}\x00{4}\{"': f"a model's weights (safetensors). {_FROM_THE_MODEL}",
    rb"\x80[\x02-\x05]|\([dl]p\d+\n|[]}]q\x00|ccopy_reg\n": (
        "a Python pickle. Opening a pickle runs any code in it, so it is never opened here. If it "
        "is your own, load it in Python and save bpe.from_merges(vocab, merges)."
    ),
}
_SETTINGS_KEYS = {"tokenizer_class", "model_type", "model_max_length", "eos_token", "unk_token"}


def refuse_wrong_binary(name: str, data: bytes) -> None:
    for signature, description in _BY_SIGNATURE.items():
        if re.match(signature, data):
            raise BpeError(f"{quoted(name)} is {description}")


def describe_wrong_file(file: FileText) -> str:
    for start, description in _BY_START.items():
        if file.starts_with(start):
            return description
    if _SETTINGS_KEYS & file.fields.keys():
        return "This file holds a model's settings, not its tokens. Open its tokenizer.json."
    if file.fields and all(map(looks_special, file.fields)):
        return "This file lists only a model's added tokens. Open it together with the other files."
    return (
        "This is not a tokenizer in a known format. Open a .bpe.json, tokenizer.json, .tiktoken, "
        ".model, .tbpe, .merges, vocab.txt or vocabulary.json file, or vocab.json with merges.txt."
    )
