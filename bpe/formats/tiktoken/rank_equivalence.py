"""When ranks and a merge list give the same ids for every text.

A token forms in any text exactly as it forms from its own bytes alone, since no merge has crossed
its edges. So only the last merge of each token's own encoding ever makes it, and two rules agree
on every text if they agree on those merges and on their order.
"""

from bpe.errors import quoted
from bpe.formats import capabilities
from bpe.formats.format import CannotHold
from bpe.formats.tiktoken import published
from bpe.formats.tiktoken.reachability import Reachability
from bpe.models.bpe import Bpe, RankBpe


def check_ids_are_ranks(vocabulary: Bpe) -> None:
    if isinstance(vocabulary, RankBpe):
        return
    if missing := vocabulary.missing_bytes:
        raise CannotHold(f"it has no token for {len(missing)} of the 256 bytes")
    capabilities.distinct_tokens(vocabulary)
    if b"" in vocabulary.ids:
        raise CannotHold(f"its token {vocabulary.ids[b'']} is empty")
    encodings, previous = Reachability(vocabulary), -1
    for id, token in sorted(vocabulary.tokens.items()):
        parts, priority = encodings.of(id)
        if parts == 2 or (parts > 2 and not vocabulary.whole_chunks):
            raise CannotHold(
                f"its merges never make the token {id}, {quoted(token)}, but ranks would"
            )
        if parts == 1 and len(token) > 1:
            if priority < previous:
                raise CannotHold("its ids are not in the order of its merges, and a rank is both")
            previous = priority


def check_merges_suffice(vocabulary: Bpe) -> None:
    """For formats that never take a chunk whole."""
    known = published.identify(vocabulary)
    if not vocabulary.whole_chunks or (known and known.merges_suffice):
        return
    encodings = Reachability(vocabulary)
    for id, token in vocabulary.tokens.items():
        if token and (encodings.of(id)[0] != 1 or vocabulary.ids[token] != id):
            raise CannotHold(f"it takes the token {quoted(token)} whole, which no merging makes")
