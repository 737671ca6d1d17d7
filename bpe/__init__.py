from bpe.errors import BpeError, BpeWarning
