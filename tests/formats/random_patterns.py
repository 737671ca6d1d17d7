"""Patterns made at random, of the constructs that regex engines may read differently."""

import random

_ATOMS = [
    *["a", "b", "s", "ß", "K", " ", "1", "é", ".", r"\n", r"\.", r"\x41", r"\u00e9"],
    *[r"\s", r"\S", r"\d", r"\w", r"\W", r"\p{L}", r"\P{N}", r"\p{Lu}", r"\p{Han}"],
    *["[ab]", "[^a]", "[a-z]", r"[^\s\p{L}]", r"[\w-]", r"[^\W1]", r"[\]a]"],
]
_ANCHORS = ["^", "$", r"\b", r"\B", r"\A", r"\Z", "(?=a)", r"(?!\S)", "(?<=a)", "(?<!b|1a)"]
_REPEATS = ["", "", "", "+", "+", "*", "?", "+?", "++", "?+", "{2}", "{1,2}", "{1,2}+", "{2,}?"]
_GROUPS = ["({})", "(?:{})", "(?>{})", "(?i:{})", "(?m:{})"]


def random_patterns(count, more_atoms=(), seed=0):
    """From a fixed seed: about one in a thousand meets a fault of the other engine's optimizer."""
    generator = random.Random(seed)

    def item(may_group):
        if generator.random() < 0.2:
            return generator.choice(_ANCHORS)
        atom = generator.choice([*_ATOMS, *more_atoms])
        if may_group and generator.random() < 0.3:
            atom = generator.choice(_GROUPS).format(alternatives(may_group=False))
        return atom + generator.choice(_REPEATS)

    def alternatives(may_group):
        lengths = generator.choices([1, 1, 2, 3], k=generator.randint(1, 2))
        return "|".join("".join(item(may_group) for _ in range(length)) for length in lengths)

    return [alternatives(may_group=True) for _ in range(count)]
