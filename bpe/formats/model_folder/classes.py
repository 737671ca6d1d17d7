"""The tokenizer classes of transformers that we can follow, for a folder with no tokenizer.json.

A class takes the vocabulary from the older files, and has the other steps in its code.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bpe.errors import BpeError
from bpe.formats.json_text import Fields, field
from bpe.formats.model_folder import class_steps as steps
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.post_processor import A, B, PostProcessor, template

IdOf = Callable[[str], int]  # takes a role, or a special token's own text


class TokenizerClass(NamedTuple):
    format: str  # of the files that it reads
    roles: Mapping[str, str]
    with_steps: Callable[[Definition, Fields], Definition]
    post_processor: Callable[[IdOf, Fields], PostProcessor]


def bos_and_eos(id_of: IdOf, settings: Fields) -> PostProcessor:
    before, after = (
        [id_of(role)] if field(settings, f"add_{role}_token", bool, False) else []
        for role in ("bos", "eos")
    )
    return PostProcessor.around(before, after)


def _bert(id_of: IdOf, settings: Fields) -> PostProcessor:
    return PostProcessor.bert(id_of("cls"), id_of("sep"))


def _roberta(id_of: IdOf, settings: Fields) -> PostProcessor:
    if not field(settings, "trim_offsets", bool, True):
        return _untrimmed(id_of, settings)
    has_prefix = field(settings, "add_prefix_space", bool, False)
    return PostProcessor.roberta(
        id_of("cls"), id_of("sep"), "except-first" if has_prefix else "all"
    )


def _untrimmed(id_of: IdOf, settings: Fields) -> PostProcessor:
    return PostProcessor.roberta(id_of("cls"), id_of("sep"))


def _clip(id_of: IdOf, settings: Fields) -> PostProcessor:
    return PostProcessor.roberta(id_of("bos"), id_of("eos"))


def _t5(id_of: IdOf, settings: Fields) -> PostProcessor:
    return PostProcessor(template(A, id_of("eos")), template(A, id_of("eos"), B, id_of("eos")))


def _whisper(id_of: IdOf, settings: Fields) -> PostProcessor:
    names = ["startoftranscript", settings.get("language"), settings.get("task")]
    if len(str(names[1] or "")) > 3:
        raise BpeError('Give its "language" as a code, such as "en", in tokenizer_config.json.')
    names += [] if settings.get("predict_timestamps") else ["notimestamps"]
    start, end = template(*(id_of(f"<|{name}|>") for name in names if name), A), id_of("eos")
    return PostProcessor(start + template(end), start + template(B, end, type_id=1))


def _as_read(definition: Definition, settings: Fields) -> Definition:
    return definition


_END = "<|endoftext|>"
_GPT2 = {"bos": _END, "eos": _END, "unk": _END}
_LLAMA = {"bos": "<s>", "eos": "</s>", "unk": "<unk>"}
_ROBERTA = _LLAMA | {"sep": "</s>", "pad": "<pad>", "cls": "<s>", "mask": "<mask>"}
_BERT = {"unk": "[UNK]", "sep": "[SEP]", "pad": "[PAD]", "cls": "[CLS]", "mask": "[MASK]"}
_DEBERTA = {"bos": "[CLS]", "eos": "[SEP]"} | _BERT
_ALBERT = _DEBERTA | {"unk": "<unk>", "pad": "<pad>"}
_MPNET = _ROBERTA | {"unk": "[UNK]"}
_T5 = {"eos": "</s>", "unk": "<unk>", "pad": "<pad>"}
_GEMMA = _T5 | {"bos": "<bos>", "eos": "<eos>", "mask": "<mask>"}
_QWEN = {"eos": _END, "unk": _END, "pad": _END}
_CLIP = _QWEN | {"bos": "<|startoftext|>"}

# The names of the classes that share a row, and then the model types that use them by default.
_TABLE = [
    ("Bert DistilBert Electra MobileBert ConvBert SqueezeBert",
     "bert distilbert electra mobilebert convbert squeezebert ernie",
     TokenizerClass("bert-vocab", _BERT, _as_read, _bert)),
    ("MPNet", "mpnet", TokenizerClass("bert-vocab", _MPNET, _as_read, _untrimmed)),
    ("GPT2 CodeGen", "gpt2 gpt_neo gptj opt phi codegen starcoder2",
     TokenizerClass("gpt2", _GPT2, steps.gpt2, bos_and_eos)),
    ("GPTNeoX", "gpt_neox",
     TokenizerClass("gpt2", _GPT2 | {"pad": "<|padding|>"}, steps.neox, bos_and_eos)),
    ("Qwen2", "qwen2 qwen2_moe qwen3 qwen3_moe",
     TokenizerClass("gpt2", _QWEN, steps.qwen2, bos_and_eos)),
    ("Roberta Bart Longformer LED", "roberta bart longformer led",
     TokenizerClass("gpt2", _ROBERTA, steps.gpt2, _roberta)),
    ("Deberta", "deberta", TokenizerClass("gpt2", _DEBERTA, steps.gpt2, _untrimmed)),
    ("Whisper", "whisper", TokenizerClass("gpt2", _GPT2, steps.gpt2, _whisper)),
    ("CLIP", "clip", TokenizerClass("gpt2", _CLIP, _as_read, _clip)),
    ("Llama", "llama mistral mixtral",
     TokenizerClass("sentencepiece", _LLAMA, steps.llama, bos_and_eos)),
    ("Gemma", "gemma gemma2 gemma3 gemma3_text",
     TokenizerClass("sentencepiece", _GEMMA, steps.gemma, bos_and_eos)),
    ("T5 MT5", "t5 mt5", TokenizerClass("sentencepiece", _T5, steps.t5, _t5)),
    ("Albert", "albert", TokenizerClass("sentencepiece", _ALBERT, steps.albert, _bert)),
    ("DebertaV2", "deberta-v2", TokenizerClass("sentencepiece", _DEBERTA, steps.deberta, _bert)),
    ("XLMRoberta", "xlm-roberta",
     TokenizerClass("sentencepiece", _ROBERTA, steps.xlm_roberta, _untrimmed)),
    ("Wav2Vec2CTC", "wav2vec2 hubert",
     TokenizerClass("ctc-vocab", _LLAMA | {"pad": "<pad>"}, _as_read, bos_and_eos)),
]  # fmt: skip

CLASSES = {f"{name}Tokenizer": row for names, _, row in _TABLE for name in names.split()}
CLASS_OF_MODEL_TYPE = {
    kind: f"{names.split()[0]}Tokenizer" for names, kinds, _ in _TABLE for kind in kinds.split()
}
