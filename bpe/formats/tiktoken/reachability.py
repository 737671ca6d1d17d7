"""What a token's own bytes merge into. Proven from the merges where possible, since tokens of
text that was not split can be far too long to encode one by one."""

from bpe.errors import quoted
from bpe.formats.format import CannotHold
from bpe.models.bpe import BYTES, Bpe, MergeListBpe, RankBpe
from bpe.models.bpe.merger import Join

_LONGEST_ENCODED = 100_000
_BYTE = (-1, -1, -1)


class Reachability:
    def __init__(self, vocabulary: Bpe) -> None:
        self._vocabulary = vocabulary
        # The priority and the two parts of each token that its bytes are proven to merge into.
        self._proven = {vocabulary.ids[byte]: _BYTE for byte in BYTES if byte in vocabulary.ids}
        merges = vocabulary.merges if isinstance(vocabulary, MergeListBpe) else ()
        self._priorities = {merge[:2]: priority for priority, merge in enumerate(merges)}
        for priority, (left, right, id) in enumerate(merges):
            is_next = self._priorities[left, right] == priority and id not in self._proven
            if is_next and self._meet_whole(left, right, priority):
                self._proven[id] = priority, left, right

    def of(self, id: int) -> tuple[int, int]:
        """How many parts the token's bytes merge into, and the priority of the last merge."""
        if id in self._proven:
            return 1, self._proven[id][0]
        token, tables = self._vocabulary.tokens[id], self._vocabulary.tables
        if len(token) > _LONGEST_ENCODED:
            raise CannotHold(
                f"its token {quoted(token[:20])}… is too long to check that ids would hold"
            )
        if isinstance(self._vocabulary, RankBpe):
            return len(tables.merger.merge_bytes(token)), id
        parts = [
            tables.key_of_id.get(self._vocabulary.ids.get(BYTES[value], -1), b"") for value in token
        ]
        if not all(parts):
            return 0, -1
        log: list[Join] = []
        return len(tables.merger.merge_in_place(parts, log)), log[-1][0] if log else -1

    def _meet_whole(self, left: int, right: int, before: int) -> bool:
        """Undo the merges beside the seam, latest first: none across it may ever come sooner."""
        proven = self._proven
        if left not in proven or right not in proven:
            return False
        while self._priorities.get((left, right), before) >= before:
            if proven[left][0] > proven[right][0]:
                before, _, left = proven[left]
            elif proven[right] is _BYTE:
                return True
            else:
                before, right, _ = proven[right]
                before += 1  # of two equal merges, the one further left comes first
        return False
