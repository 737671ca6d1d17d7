"""How tokens look, decided once for the page, notebooks, slides and the terminal. Internal."""

from bpe.display.clusters import Cluster, CutCluster, block_starts, clusters, colours
from bpe.display.labels import MarkedText, label, plain, visible, visible_token
from bpe.display.tokenized import TokenizedText

__all__ = [
    "Cluster",
    "CutCluster",
    "MarkedText",
    "TokenizedText",
    "block_starts",
    "clusters",
    "colours",
    "label",
    "plain",
    "visible",
    "visible_token",
]
