"""A student's merges, from a tokenizer file of any format or from a typed list."""

from collections.abc import Iterable, Sequence

from bpe import formats
from bpe.errors import BpeError, quoted
from bpe.inputs import decode_document
from bpe.teaching.homework.lists.reading import read_list, read_pairs
from bpe.teaching.homework.lists.written import MergeList, WrittenToken
from bpe.tokenizer import Tokenizer


def read_submission(files: Sequence[tuple[str, bytes]]) -> MergeList:
    try:
        loaded = formats.read(files, lenient=True)
    except BpeError as not_a_tokenizer:
        if len(files) != 1:
            raise
        name, data = files[0]
        text = decode_document(data, name)
        try:
            return read_list(text)
        except BpeError as not_a_list:
            if "." not in name and not text.lstrip().startswith("{"):  # typed or piped, and no JSON
                raise not_a_list from None
            raise BpeError(
                f"Cannot read merges from {quoted(name, 200)}.\n"
                f"  As a list of merges: {not_a_list}\n  As a tokenizer: {not_a_tokenizer}"
            ) from None
    if loaded.format == "subword-nmt":  # whose reader leaves out a merge that can never apply
        name, data = loaded.files[0]
        return read_list(decode_document(data, name))
    return merges_in(loaded.tokenizer)


def merges_in(
    theirs: Tokenizer | Iterable[tuple[WrittenToken, WrittenToken]],
) -> MergeList:
    if isinstance(theirs, Tokenizer):
        theirs = [(theirs.tokens[left], theirs.tokens[right]) for left, right in theirs.merges]
    found = read_pairs(theirs)
    if not found.merges:
        raise BpeError("There are no merges to check. Give a trained tokenizer, or its merges.")
    return found
