"""Marks a list of merges against the corpus, for the page and the command alike."""

from bpe.analysis.marking.mark import Marking, Outcome, mark
from bpe.analysis.marking.wording import advice, headline

__all__ = ["Marking", "Outcome", "advice", "headline", "mark"]
