"""The requests of the first screen. What this module imports is in the page's first download.

The page calls a request by its function's name. The signature declares the arguments and the reply,
and bpe/site/typescript.py writes the page's types from it. Where a function takes `tokenizer`,
`tokenizers` or `corpus`, the page sends keys into the session. Long work is a generator.
"""

from bpe.playground.corpora import open_corpus
from bpe.playground.encoding import decode, draw, encode
from bpe.playground.inspecting import token
from bpe.playground.needs import Request
from bpe.playground.opening import describe_tokenizer, open_tokenizer, train

FIRST_REQUESTS: list[Request] = [
    *(open_tokenizer, describe_tokenizer, open_corpus, train),
    *(encode, decode, draw, token),
]
