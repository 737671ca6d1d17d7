"""Vocabularies of ranks, in which a token's id is also its priority in merging."""
