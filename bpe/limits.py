"""The limits of the package and the page, with their reasons."""

MB = 1_000_000

VOCAB_SIZE = 1_000_000  # five times o200k
TOKEN_ID = 2**31 - 1  # other tools store ids as 32-bit integers
TOTAL_TOKEN_BYTES = 64 * MB  # forty merges that each double a token would need a terabyte
ADDED_TOKENS = 20_000  # Whisper has about 1,600
ADDED_TOKEN_LENGTH = 1_000
PATTERN_LENGTH = 10_000
PATTERN_UNROLLED_LENGTH = 100_000  # (a{999}){999} needs as much memory as its long form
TOKENIZER_FILE_BYTES = 100 * MB  # a large model's is several times smaller
JSON_DEPTH = 32  # real files need fewer than ten
SCORED_TOKEN_LENGTH = 1_000  # SentencePiece's trainer allows 512
SCORE = 1e30  # sums of scores must fit in 32-bit numbers
CHARSMAP_RULE_LENGTH = 100  # real rules have up to 18 characters
PIPELINE_COMPONENTS = 256  # each may compile a pattern
SPLIT_STEPS = 16  # each goes over the whole text
SEQUENCE_STEPS = 100  # real files have fewer than ten
REPLACEMENT_LENGTH = 100  # real files insert one or two characters
TEXT_GROWTH = 100  # times, and its square for a decoder: replacements multiply each other
REWRITING_STEPS = 4  # of a split; each may double the text

# A line of JSON Lines, or a line or cell of CSV, is held whole.
RECORD_CHARACTERS = 32_000_000
JSON_CHARACTERS = 1_000_000_000  # any other JSON is held whole
MERGE_LIST_CHARACTERS = 2_000_000  # reading so many takes about ten seconds

# Training holds each distinct chunk once, at about 60 bytes of memory a byte.
DISTINCT_CHUNK_BYTES = 128 * MB

# A custom pattern may backtrack endlessly. It gets this long, and more for each character.
PATTERN_SECONDS = 2.0
PATTERN_SECONDS_PER_CHARACTER = 5e-6

# A chat template is a stranger's program.
CHAT_TEMPLATE_LENGTH = 100_000  # it is compiled before its time is counted
CHAT_CHARACTERS = 4_000_000  # about a million tokens
CHAT_SECONDS = 2.0

# In the browser, whose WebAssembly memory is far smaller than a computer's.
PAGE_CORPUS_BYTES = 100 * MB  # the page and Python each hold a copy
PAGE_DISTINCT_CHUNK_BYTES = 24 * MB
PAGE_TEXT_CHARACTERS = 5_000_000
CLASS_BYTES = 200 * MB  # of all the files that are handed in
CLASS_FILES = 20_000

# Longer links are cut short by mail programs and course sites.
LINK_CHARACTERS = 16_000
UNPACKED_LINK_BYTES = 4 * MB  # a short link could otherwise fill the memory

# What the page can show well.
SHELF_SIZE = 12
CHAT_MESSAGES = 200
PICTURE_TOKENS = 2000
MOST_RIVALS = 3
MOST_TEXTS = 8  # in Compare, with the user's own text

# A student's code in the lab. With Python's own start, a check ends well within a minute.
LAB_SECONDS = 40
LAB_MEMORY_BYTES = 500 * MB
LAB_REPLY_BYTES = 16 * MB
LAB_REPLY_LINES = 20_000
SUBMISSION_FILE_BYTES = 20 * MB
SUBMISSION_ZIP_BYTES = 500 * MB  # of a zip inside a zip, which is held whole
SUBMISSION_CHARACTERS = 1_000_000

# A lesson may be a stranger's file.
LESSON_BYTES = 200_000  # the editor reads it again after each key press
LESSON_STEPS = 100  # each has a button
LESSON_MISTAKES = 50  # a file with more is probably not a lesson
LESSON_STEP_FORMULAS = 100  # a task's are worked out after each key press
LESSON_FORMULA_CHARACTERS = 500
LESSON_FORMULA_DEPTH = 30  # a browser has a small stack
LESSON_NAMED_TOKENIZERS = 4  # the page's Python holds six at a time
LESSON_TEXT_CHARACTERS = 100_000  # each function of a formula encodes it again
MERGES_BY_HAND = 100
MOST_POINTS = 1000
