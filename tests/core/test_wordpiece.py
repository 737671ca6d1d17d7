"""The WordPiece model, against its textbook form."""

import random

from bpe.models.wordpiece import LongestMatches, Match, WordPiece


def model_of(texts, **options):
    return WordPiece(dict(enumerate(text.encode() for text in ["[UNK]", *texts])), 0, **options)


def textbook(texts, word):
    ids, start = [], 0
    while start < len(word):
        for end in range(len(word), start, -1):
            if (text := "##" * bool(start) + word[start:end]) in texts:
                break
        else:
            return (0,)
        ids.append(texts.index(text) + 1)
        start = end
    return tuple(ids)


def test_it_equals_the_textbook():
    generator = random.Random(0)

    def word(longest):
        return "".join(generator.choices("aab#é", k=generator.randint(1, longest)))

    for _ in range(200):
        texts = sorted({generator.choice(["", "##"]) + word(3) for _ in range(40)})
        model = model_of(texts)
        for chunk in (word(8) for _ in range(20)):
            assert model.encode(chunk) == textbook(texts, chunk) == tuple(model.explain(chunk).ids)


def test_the_explanation_says_why_a_word_is_unknown():
    model = model_of(["hug", "h", "##s", "##u"], longest_chunk=5)
    hugs = [Match(1, 0, 3), Match(3, 3, 4)]
    assert model.explain("hugs") == ([1, 3], [(0, 3), (3, 4)], LongestMatches(hugs, None, False))
    assert model.explain("hugsx") == ([0], [(0, 5)], LongestMatches(hugs, 4, False))
    assert model.explain("hugsss") == ([0], [(0, 6)], LongestMatches([], None, True))
