"""WordPiece: take the longest token that fits, again and again."""

from bpe.models.wordpiece.model import LongestMatches, Match, WordPiece

__all__ = ["LongestMatches", "Match", "WordPiece"]
