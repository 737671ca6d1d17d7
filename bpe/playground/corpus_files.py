"""The files of a corpus on the page, as documents."""

from dataclasses import dataclass, field

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.inputs import corpus_kinds, read_text
from bpe.playground.wire import NamedBytes
from bpe.work import Progress, Work

_RECORDS_BETWEEN_REPORTS = 2_000


@dataclass
class CorpusFiles:
    """Gathers the documents of one file after another."""

    exact: bool
    words: bool
    chosen_field: str | None
    documents: list[str | bytes] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)  # those that every file of records has
    _has_records: bool = False
    _bytes: int = 0

    def add(self, file: NamedBytes, progress: Progress) -> Work[None]:
        name, data = file["name"], file["data"]
        encoding = None if self.exact else file.get("encoding")
        yield progress
        if self.exact or self.words or corpus_kinds.is_plain(name, data):
            self._count(name, len(data))
            text = read_text(data, name=name, encoding=encoding, exact=self.exact)
            self.documents.append(text.text)
            self.notes += text.notes
            return
        from bpe.inputs.documents import DocumentReader, whole  # plain text needs no download
        from bpe.inputs.gzipped import BLOCK_BYTES

        reader = DocumentReader(
            name,
            encoding,
            self.chosen_field,
            plain_unless_packed=True,
            how_to_choose="Choose one as the text field",
            count_bytes=lambda size: self._count(name, size),
        )
        blocks = (data[at : at + BLOCK_BYTES] for at in range(0, len(data), BLOCK_BYTES))
        for document in reader.read(blocks):
            self.documents.append(whole(document))
            if len(self.documents) % _RECORDS_BETWEEN_REPORTS == 0:
                yield progress
        self.notes += reader.notes
        if reader.fields:
            earlier = self.fields if self._has_records else reader.fields
            self.fields = [name for name in earlier if name in reader.fields]
            self._has_records = True

    def _count(self, name: str, size: int) -> None:
        self._bytes += size
        if self._bytes > limits.PAGE_CORPUS_BYTES:
            raise BpeError(
                f"With {quoted(name)}, the unpacked corpus passes the page's limit of "
                f"{limits.PAGE_CORPUS_BYTES // limits.MB} MB. Use a smaller file, or the bpe "
                "command, which streams."
            )
