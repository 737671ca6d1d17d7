"""Cuts text into the chunks that BPE works within. Internal."""

from bpe.splitting.added import AddedToken
from bpe.splitting.patterns.standard_re import NeedsRegex
from bpe.splitting.splitter import Splitter
from bpe.splitting.stages import Pattern, PrefixSpace, Stage

__all__ = ["AddedToken", "NeedsRegex", "Pattern", "PrefixSpace", "Splitter", "Stage"]
