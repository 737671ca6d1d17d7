"""A student's merges, from a tokenizer file of any format or from a typed list."""

from collections.abc import Sequence

from bpe import formats
from bpe.analysis.homework import BytePair
from bpe.errors import BpeError, quoted
from bpe.inputs import decode_document, parse_merge_list
from bpe.tokenizer import Tokenizer


def read_submission(files: Sequence[tuple[str, bytes]]) -> Tokenizer | list[BytePair]:
    try:
        return formats.read(files).tokenizer
    except BpeError as not_a_tokenizer:
        if len(files) != 1:
            raise
        name, data = files[0]
        text = decode_document(data, name)
        try:
            return parse_merge_list(text)
        except BpeError as not_a_list:
            raise BpeError(
                f"Cannot read merges from {quoted(name, 200)}.\n"
                f"  As a list of merges: {not_a_list}\n  As a tokenizer: {not_a_tokenizer}"
            ) from None
