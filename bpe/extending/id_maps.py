"""What a model's owner needs to carry the embeddings over to a changed vocabulary."""

import json
from typing import NamedTuple

from bpe.extending.vocabularies import bpe_of
from bpe.tokenizer import Tokenizer, definition_of


class IdMap(NamedTuple):
    # For each new id, the old ids that spell its token. None do if the old tokenizer drops it.
    old_ids: dict[int, list[int]]
    new_id: dict[int, int]  # for each old id whose token stays
    old_size: int  # the highest old id plus one, by which a map of another tokenizer shows

    def as_json(self) -> bytes:
        return json.dumps(self._asdict()).encode()


def id_map(old: Tokenizer, new: Tokenizer) -> IdMap:
    before, after = definition_of(old), definition_of(new)
    old_model, model = bpe_of(before), bpe_of(after)
    old_added = {token.text: token.id for token in before.added}
    same = {
        id: id if old_model.tokens.get(id) == token else old_model.ids[token]
        for id, token in model.tokens.items()
        if token in old_model.ids
    } | {token.id: old_added[token.text] for token in after.added if token.text in old_added}
    old_ids = dict[int, list[int]]()
    for id in sorted(new.tokens):
        if id in same:
            old_ids[id] = [same[id]]
        elif id not in model.tokens:  # a special token that was added since
            old_ids[id] = []
        elif merge := model.merge_making(id):
            old_ids[id] = old_ids.get(merge.left, []) + old_ids.get(merge.right, [])
        elif fallback := old_model.alphabet.fallback(model.tokens[id]):
            old_ids[id] = [old_model.ids[token] for token in fallback if token in old_model.ids]
        else:
            old_ids[id] = [] if old_model.unknown_id is None else [old_model.unknown_id]
    return IdMap(old_ids, {same[id]: id for id in old_ids if id in same}, max(old.tokens) + 1)
