"""The named splits, each in its authors' own spelling."""

DEFAULT = "gpt4-marks"
NONE = "none"

_O200K_LEAD = r"[^\r\n\p{L}\p{N}]?"
_O200K_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_O200K_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_O200K_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"

PATTERNS = {
    "gpt4-marks": (
        r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+[\p{L}\p{M}]+|\p{N}{1,3}"
        r"| ?[^\s\p{L}\p{M}\p{N}]++[\r\n]*|\s*[\r\n]|\s+(?!\S)|\s+"
    ),
    "gpt2-marks": (
        r"'(?:[sdmt]|ll|ve|re)| ?[\p{L}\p{M}]+| ?\p{N}+| ?[^\s\p{L}\p{M}\p{N}]+|\s+(?!\S)|\s+"
    ),
    "gpt4": (
        r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,3}"
        r"| ?[^\s\p{L}\p{N}]++[\r\n]*|\s*[\r\n]|\s+(?!\S)|\s+"
    ),
    "gpt2": r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+",
    "cl100k": (
        r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+"
        r"| ?[^\s\p{L}\p{N}]++[\r\n]*+|\s++$|\s*[\r\n]|\s+(?!\S)|\s"
    ),
    "o200k": (
        f"{_O200K_LEAD}{_O200K_UPPER}*{_O200K_LOWER}+{_O200K_CONTRACTION}"
        f"|{_O200K_LEAD}{_O200K_UPPER}+{_O200K_LOWER}*{_O200K_CONTRACTION}"
        r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
    ),
    "nanochat": (
        r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,2}"
        r"| ?[^\s\p{L}\p{N}]++[\r\n]*|\s*[\r\n]|\s+(?!\S)|\s+"
    ),
    "qwen": (
        r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}"
        r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
    ),
    "tekken": (
        f"{_O200K_LEAD}{_O200K_UPPER}*{_O200K_LOWER}+|{_O200K_LEAD}{_O200K_UPPER}+{_O200K_LOWER}*"
        r"|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
    ),
    "whitespace": r"\s+|\S+",
}

# The commonest chunks, which `re` finds sooner when they are tried first. Wherever one of these
# matches, the pattern itself matches the same.
_STOP = r"[,.;](?= )"
_LINE_END = r"\n(?=[A-Za-z])"
SHORTCUTS = {
    "gpt4-marks": (r" [\p{L}\p{M}]++", _STOP, _LINE_END),
    **dict.fromkeys(("gpt4", "cl100k", "nanochat", "qwen"), (r" \p{L}++", _STOP, _LINE_END)),
    **dict.fromkeys(("o200k", "tekken"), (r" [A-Z]?+[a-z]++(?=[ ,.;\n])", _STOP, _LINE_END)),
}

NAMES = (*PATTERNS, NONE)

# Other spellings that files carry. They split alike, so they get the named split's speed.
ALIASES = {
    # GPT-2's encoder, and tiktoken's r50k
    r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+": "gpt2",
    r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s": "gpt2",
    # Llama 3
    (
        r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
        r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
    ): "gpt4",
    # cl100k as it must be written for Oniguruma
    PATTERNS["cl100k"].replace("{1,3}+", "{1,3}"): "cl100k",
}

NAME_OF_PATTERN = {pattern: name for name, pattern in PATTERNS.items()} | ALIASES
