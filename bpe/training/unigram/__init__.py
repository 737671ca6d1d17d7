"""Unigram starts from many pieces, and drops the least useful ones in rounds."""
