"""Cuts text into the chunks that BPE works within. Internal."""

from bpe.splitting.added import AddedToken
from bpe.splitting.splitter import Splitter
from bpe.splitting.stages import Pattern, PrefixSpace, Stage
from bpe.splitting.translate import NeedsRegex

__all__ = ["AddedToken", "NeedsRegex", "Pattern", "PrefixSpace", "Splitter", "Stage"]
