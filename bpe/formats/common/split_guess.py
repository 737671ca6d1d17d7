"""Evidence of the split that a vocabulary was trained with, for files that do not say."""

import re
from itertools import islice

from bpe.models.bpe import Bpe


def looks_unsplit(vocabulary: Bpe) -> bool:
    """Every named split cuts before a space, and without one "e " is among the first merges."""
    early = b"\n".join(islice(vocabulary.tokens.values(), 2000))
    return bool(re.search(rb"\S ", early))
