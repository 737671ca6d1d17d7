"""The JSON of tiktoken's JavaScript ports, such as Anthropic's claude.json.

A line of "bpe_ranks" is a mark, the first rank, and tokens in base64: "! 5 IQ== Ig==".
"""

import re
from hashlib import sha256

from bpe import limits
from bpe.formats.file_text import NUMBER, FileText, too_many_entries
from bpe.formats.format import Format, Reading
from bpe.formats.json_text import field, from_base64, wrong_value
from bpe.formats.tiktoken.ranks import ranks_model, splitter_of
from bpe.splitting import AddedToken
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers.unicode_forms import UnicodeForm

# Anthropic's code normalizes text first, which the file does not say.
_CLAUDE_RANKS = "7cb3f80ce02471c4a853369d2de7b7836ba15af2bfbe7653c9f273ac54f81d57"


def read(file: FileText) -> Reading:
    ranks = field(file.fields, "bpe_ranks", str)
    if len(ranks.split(maxsplit=limits.VOCAB_SIZE)) > limits.VOCAB_SIZE:
        raise too_many_entries()
    tokens, ids = list[str](), list[int]()
    for line in filter(None, map(str.strip, ranks.split("\n"))):
        if not (found := re.fullmatch(rf"\S+ {NUMBER} (.*)", line)):
            raise wrong_value('A line of "bpe_ranks"', "a mark, a rank and tokens", line)
        tokens += (more := found[2].split())
        ids += range(int(found[1]), int(found[1]) + len(more))
    model = ranks_model(map(from_base64, tokens), ids)
    is_claude = sha256(" ".join(tokens).encode()).hexdigest() == _CLAUDE_RANKS
    specials = field(file.fields, "special_tokens", dict, {})
    return Reading(
        Definition(
            model,
            splitter_of(field(file.fields, "pat_str", str)),
            tuple(AddedToken(text, id, normalized=is_claude) for text, id in specials.items()),
            UnicodeForm("NFKC") if is_claude else None,
        )
    )


FORMAT = Format("ranks-json", "JSON ranks", lambda file: "bpe_ranks" in file.fields, read, ())
