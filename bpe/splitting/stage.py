"""What normalizers, pre-tokenizers and decoders have in common."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PipelineStage:
    """Stages are compared by value. So a subclass that has arguments is a dataclass too."""

    @property
    def description(self) -> str:
        """What it does, in a few words for a student."""
        return type(self).__name__
