"""Assembles the playground as a static site, and serves it."""

from bpe.site.assembly import build_site
from bpe.site.server import serve

__all__ = ["build_site", "serve"]
