"""The vocab.json of a speech model such as wav2vec 2.0: single characters, and no merges."""

from bpe.errors import BpeError
from bpe.formats.file_text import FileText
from bpe.formats.format import Format, Reading
from bpe.formats.gpt2.spelled_vocab import checked_ids
from bpe.formats.json_text import field
from bpe.formats.model_folder.config import Config, looks_special
from bpe.models.word_level import WordLevel
from bpe.splitting import AddedToken, Splitter
from bpe.splitting.pre_tokenizers import FixedLength
from bpe.tokenizer.decoders import Ctc
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers.edits import Replace
from bpe.utf8 import as_bytes


def _recognize(file: FileText) -> bool:
    keys = file.fields
    has_only_letters = all(len(key) == 1 or looks_special(key) for key in keys)
    return has_only_letters and ("|" in keys or " " in keys) and "Ġ" not in keys


def read(file: FileText) -> Reading:
    ids, config = checked_ids(file.fields), Config(file)
    if not config.class_name:
        raise BpeError(
            "This is a vocabulary of single characters, as speech models have. It does not say "
            "how to treat spaces, so open it together with the model's tokenizer_config.json."
        )
    if field(config.settings, "do_lower_case", bool, False):
        raise BpeError(
            'Its "do_lower_case" turns text into capitals, which no step here does. Set that to '
            "false in tokenizer_config.json, and give text in capitals."
        )
    roles = config.usual_roles | config.roles
    delimiter = field(config.settings, "word_delimiter_token", str, "|")
    tokens = {id: as_bytes(key) for key, id in ids.items()}
    added = (AddedToken(key, ids[key], False, lstrip=True, rstrip=True) for key in ids if key[1:])
    return Reading(
        Definition(
            WordLevel(tokens, ids.get(roles.get("unk", ""))),
            Splitter((FixedLength(1),)),
            tuple(added),
            Replace(" ", delimiter),
            decoder=Ctc(roles.get("pad", "<pad>"), delimiter),
        )
    )


FORMAT = Format("ctc-vocab", "CTC", _recognize, read, ())
