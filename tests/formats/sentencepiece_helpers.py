"""Small .model files, and the comparison with SentencePiece itself."""

import io
import random

import sentencepiece
from format_helpers import TRAINING_TEXT, mismatches, read

from bpe.formats.sentencepiece.protobuf import message
from bpe.tokenizer import definition_of

UNIGRAM, BPE, WORD, CHARACTER = 1, 2, 3, 4
UNKNOWN, CONTROL, USER_DEFINED, UNUSED, BYTE = 2, 3, 4, 5, 6
BYTE_PIECES = [(f"<0x{value:02X}>", 0.0, BYTE) for value in range(256)]


def model_file(pieces, kind=UNIGRAM, trainer=(), normalizer=(), unknown=True):
    """Each piece is a text, a score and perhaps a type. Settings go by their field numbers."""
    pieces = [("<unk>", 0.0, UNKNOWN)] * unknown + list(pieces)
    return message(
        *(
            (1, message((1, text.encode()), (2, float(score)), *((3, type) for type in types)))
            for text, score, *types in pieces
        ),
        (2, message((3, kind), *dict(trainer).items())),
        (3, message(*dict(normalizer).items())),
    )


def trained_file(**options):
    output = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(TRAINING_TEXT.splitlines()),
        model_writer=output,
        minloglevel=2,
        num_threads=1,
        **{"vocab_size": 400, "hard_vocab_limit": False} | options,
    )
    return output.getvalue()


def processor(data):
    return sentencepiece.SentencePieceProcessor(model_proto=data)


def check_equal(data, texts, tokenizer=None):
    """The ids of `texts`, their decoding, and that of random ids."""
    tokenizer, peer = tokenizer or read(data), processor(data)
    model, size = definition_of(tokenizer).model, peer.vocab_size()
    assert list(model.texts) == peer.id_to_piece(list(range(size)))
    assert list(model.scores) == peer.get_score(list(range(size)))
    ids = [peer.encode(text) for text in texts]
    assert mismatches(texts, tokenizer.encode_batch(texts, "text"), ids) == []
    generator = random.Random(0)
    for highest in [4, 300, 1100, size] * 50:
        ids.append(generator.choices(range(min(highest, size)), k=generator.randint(1, 6)))
    assert [row for row in ids if tokenizer.decode(row) != peer.decode(row)][:3] == []


def texts_of(fragments, count, seed=0, longest=14):
    generator = random.Random(seed)
    return [
        "".join(generator.choices(fragments, k=generator.randint(0, longest))) for _ in range(count)
    ]
