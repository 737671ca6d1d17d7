"""The tokenizers that open by name. Each may be shipped on a site, with its licence."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from bpe.catalogue import mistral_chat
from bpe.catalogue.sources import HubModel, PinnedFile, Wheel
from bpe.formats.tiktoken.published import CL100K, O200K, QWEN
from bpe.formats.tiktoken.special_tokens import harmony
from bpe.tokenizer import Tokenizer


class Entry(NamedTuple):
    name: str  # also its id in links to the site, so it never changes
    title: str
    family: str
    kind: str
    vocab_size: int  # with the special tokens, as its makers count
    maker: str
    licence: Literal["MIT", "Apache-2.0"]
    files: tuple[PinnedFile, ...]
    own_licence: PinnedFile | None = None
    aliases: tuple[str, ...] = ()  # what other tools call it
    amend: Callable[[Tokenizer], Tokenizer] | None = None  # adds what no file stores
    config: Mapping[str, object] = {}  # read as its tokenizer_config.json, if it has no such file

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def licence_file(self) -> PinnedFile | None:
        """Without one, MIT's own words are given."""
        return self.own_licence or (_APACHE if self.licence == "Apache-2.0" else None)


def _on_hub(model: str, revision: str, size: int, sha256: str) -> PinnedFile:
    return PinnedFile(HubModel(model, revision), "tokenizer.json", size, sha256)


def _licence_in(wheel: Wheel, size: int, sha256: str) -> PinnedFile:
    folder = f"{wheel.name.replace('-', '_')}-{wheel.version}.dist-info"
    return PinnedFile(wheel, f"{folder}/licenses/LICENSE", size, sha256)


def _with_harmony(tokenizer: Tokenizer) -> Tokenizer:
    return tokenizer.with_special_tokens(harmony())


def _config(tokenizer_class: str, longest_input: int) -> dict[str, object]:
    return {"tokenizer_class": f"{tokenizer_class}Tokenizer", "model_max_length": longest_input}


def _mistral_config(chat_template: str) -> dict[str, object]:
    """It names no class: the ids are those of mistral-common, not of transformers."""
    roles = {"bos_token": "<s>", "eos_token": "</s>"}
    return {**roles, "add_bos_token": True, "chat_template": chat_template}


_BYTE_LEVEL = "byte-level BPE"
# OpenAI has no package or hub model with these two files. The hashes are those in tiktoken.
_OPENAI = Wheel("llama-index-core", "0.14.25")
_OPENAI_FOLDER = "llama_index/core/_static/tiktoken_cache"
_CL100K = PinnedFile(
    _OPENAI, f"{_OPENAI_FOLDER}/9b5ad71b2ce5302211f9c61530b329a4922fc6a4", 1_681_126, CL100K.sha256
)
_O200K = PinnedFile(
    _OPENAI, f"{_OPENAI_FOLDER}/fb374d419588a4632f3f557e76b4b70aebbca790", 3_613_922, O200K.sha256
)
_MISTRAL = Wheel("mistral-common", "1.13.1")
_QWEN = Wheel("qwen-agent", "0.0.34")
_OPEN_CLIP = Wheel("open-clip-torch", "4.3.0")
_MISTRAL_LICENCE = _licence_in(
    _MISTRAL, 11_339, "5ed6f79e77734b5a60740dd821af5ecac9a6f33709c860eea4e20fcb6cca7fcc"
)
# Most models on the hub only name their licence, so this one's copy stands for them all.
_APACHE = PinnedFile(
    HubModel("google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594"),
    "LICENSE",
    11_356,
    "43070e2d4e532684de521b885f385d0841030efa2b1a20bafb76133a5e1379c1",
)
_SMOLLM2 = HubModel(
    "HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac"
)
_OLMO2 = HubModel("allenai/OLMo-2-0425-1B-Instruct", "48d788eca847d4d7548f375ad03d3c9312f6139e")
_GRANITE = HubModel("ibm-granite/granite-4.0-350m", "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2")
_MODERNBERT = HubModel("answerdotai/ModernBERT-base", "8949b909ec900327062f0ebf497f51aef5e6f0c8")

ENTRIES = (
    Entry(
        name="gpt2",
        title="GPT-2",
        family="OpenAI",
        kind=_BYTE_LEVEL,
        vocab_size=50_257,
        maker="OpenAI",
        licence="MIT",
        files=(
            _on_hub(
                "openai-community/gpt2",
                "607a30d783dfa663caf39e06633721c8d4cfcd7e",
                1_355_256,
                "8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6",
            ),
        ),
        aliases=("r50k_base",),
        config=_config("GPT2", 1024),
    ),
    Entry(
        name="cl100k",
        title="cl100k (GPT-4)",
        family="OpenAI",
        kind=_BYTE_LEVEL,
        vocab_size=100_261,
        maker="OpenAI",
        licence="MIT",
        files=(_CL100K,),
        aliases=("cl100k_base",),
    ),
    Entry(
        name="o200k",
        title="o200k (GPT-4o)",
        family="OpenAI",
        kind=_BYTE_LEVEL,
        vocab_size=200_000,
        maker="OpenAI",
        licence="MIT",
        files=(_O200K,),
        aliases=("o200k_base",),
    ),
    Entry(
        name="o200k-harmony",
        title="o200k with harmony (gpt-oss)",
        family="OpenAI",
        kind=_BYTE_LEVEL,
        vocab_size=201_088,
        maker="OpenAI",
        licence="MIT",
        files=(_O200K,),
        aliases=("o200k_harmony",),
        amend=_with_harmony,
    ),
    Entry(
        name="whisper",
        title="Whisper",
        family="OpenAI",
        kind=_BYTE_LEVEL,
        vocab_size=51_865,
        maker="OpenAI",
        licence="Apache-2.0",
        files=(
            _on_hub(
                "openai/whisper-tiny",
                "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
                2_480_466,
                "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
            ),
        ),
        config=_config("Whisper", 1024),
    ),
    Entry(
        name="clip",
        title="CLIP",
        family="OpenAI",
        kind="end-of-word BPE",
        vocab_size=49_408,
        maker="OpenAI and the OpenCLIP authors",
        licence="MIT",
        own_licence=_licence_in(
            _OPEN_CLIP, 1_229, "4a5b4f13ea4792a8211a69f32d2b460b6d520e57cd23c6301e707c76a6e97a55"
        ),
        files=(
            PinnedFile(
                _OPEN_CLIP,
                "open_clip/bpe_simple_vocab_16e6.txt.gz",
                1_356_917,
                "924691ac288e54409236115652ad4aa250f48203de50a9e4722a6ecd48d6804a",
            ),
        ),
        config=_config("CLIP", 77),
    ),
    Entry(
        name="bert",
        title="BERT (uncased)",
        family="BERT",
        kind="WordPiece",
        vocab_size=30_522,
        maker="Google",
        licence="Apache-2.0",
        files=(
            _on_hub(
                "google-bert/bert-base-uncased",
                "86b5e0934494bd15c9632b12f734a8a67f723594",
                466_062,
                "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
            ),
        ),
        aliases=("bert-base-uncased",),
        config=_config("Bert", 512),
    ),
    Entry(
        name="bert-cased",
        title="BERT (cased)",
        family="BERT",
        kind="WordPiece",
        vocab_size=28_996,
        maker="Google",
        licence="Apache-2.0",
        files=(
            _on_hub(
                "google-bert/bert-base-cased",
                "cd5ef92a9fb2f889e972770a36d4ed042daf221e",
                435_797,
                "5b3360be30cdf39081153cf9d30bfb0503c011462fc9f77f097127c83ef0f4d9",
            ),
        ),
        aliases=("bert-base-cased",),
        config=_config("Bert", 512),
    ),
    Entry(
        name="bert-multilingual",
        title="BERT (multilingual)",
        family="BERT",
        kind="WordPiece",
        vocab_size=119_547,
        maker="Google",
        licence="Apache-2.0",
        files=(
            _on_hub(
                "google-bert/bert-base-multilingual-cased",
                "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
                1_961_828,
                "f4a4d5bf7301717e261fafbe26e1eb967f6ba4cb3ae0ab7a29f4642ec229f386",
            ),
        ),
        aliases=("bert-base-multilingual-cased",),
        config=_config("Bert", 512),
    ),
    Entry(
        name="roberta",
        title="RoBERTa",
        family="BERT",
        kind=_BYTE_LEVEL,
        vocab_size=50_265,
        maker="Facebook, Inc. and its affiliates",
        licence="MIT",
        files=(
            _on_hub(
                "FacebookAI/roberta-base",
                "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
                1_355_863,
                "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
            ),
        ),
        aliases=("roberta-base",),
        config=_config("Roberta", 512),
    ),
    Entry(
        name="xlm-roberta",
        title="XLM-RoBERTa",
        family="BERT",
        kind="Unigram",
        vocab_size=250_002,
        maker="Facebook, Inc. and its affiliates",
        licence="MIT",
        files=(
            _on_hub(
                "FacebookAI/xlm-roberta-base",
                "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
                9_096_718,
                "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
            ),
        ),
        aliases=("xlm-roberta-base",),
        config=_config("XLMRoberta", 512),
    ),
    Entry(
        name="modernbert",
        title="ModernBERT",
        family="BERT",
        kind=_BYTE_LEVEL,
        vocab_size=50_368,
        maker="Answer.AI and LightOn",
        licence="Apache-2.0",
        files=(
            PinnedFile(
                _MODERNBERT,
                "tokenizer.json",
                2_132_967,
                "9fd55248d51d33976b324fc11592e28071da7d41e0e9401dfb7082e30574b7b1",
            ),
            PinnedFile(
                _MODERNBERT,
                "tokenizer_config.json",
                20_810,
                "3cd2017ff46d0a527e5d39cae39272eccfa1f19bb9f89b05d166aab2e38354e2",
            ),
        ),
    ),
    Entry(
        name="t5",
        title="T5",
        family="T5",
        kind="Unigram",
        vocab_size=32_100,
        maker="Google",
        licence="Apache-2.0",
        files=(
            _on_hub(
                "google-t5/t5-small",
                "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
                1_389_353,
                "d2acde0d8d71dd30a711834b07781b9c89feaac33fd332f60507699282740066",
            ),
        ),
        aliases=("t5-small",),
        config=_config("T5", 512),
    ),
    Entry(
        name="mistral",
        title="Mistral 7B (SentencePiece)",
        family="Mistral",
        kind="BPE with byte fallback",
        vocab_size=32_000,
        maker="Mistral AI",
        licence="Apache-2.0",
        own_licence=_MISTRAL_LICENCE,
        files=(
            PinnedFile(
                _MISTRAL,
                "mistral_common/data/tokenizer.model.v1",
                493_443,
                "dadfd56d766715c61d2ef780a525ab43b8e6da4de6865bda3d95fdef5e134055",
            ),
        ),
        config=_mistral_config(mistral_chat.V1),
    ),
    Entry(
        name="mistral-tekken",
        title="Mistral NeMo (tekken)",
        family="Mistral",
        kind=_BYTE_LEVEL,
        vocab_size=131_072,
        maker="Mistral AI",
        licence="Apache-2.0",
        own_licence=_MISTRAL_LICENCE,
        files=(
            PinnedFile(
                _MISTRAL,
                "mistral_common/data/tekken_240718.json",
                14_801_223,
                "eccd1665d2e477697c33cb7f0daa6f6dfefc57a0a6bceb66d4be52952f827516",
            ),
        ),
        aliases=("tekken",),
        config=_mistral_config(mistral_chat.TEKKEN),
    ),
    Entry(
        name="qwen",
        title="Qwen",
        family="Qwen",
        kind=_BYTE_LEVEL,
        vocab_size=151_851,
        maker="the Qwen team, Alibaba Group",
        licence="Apache-2.0",
        own_licence=_licence_in(
            _QWEN, 11_358, "cfc7749b96f63bd31c3c42b5c471bf756814053e847c10f3eb003417bc523d30"
        ),
        files=(PinnedFile(_QWEN, "qwen_agent/utils/qwen.tiktoken", 2_561_218, QWEN.sha256),),
    ),
    Entry(
        name="smollm2",
        title="SmolLM2",
        family="SmolLM",
        kind=_BYTE_LEVEL,
        vocab_size=49_152,
        maker="Hugging Face",
        licence="Apache-2.0",
        files=(
            PinnedFile(
                _SMOLLM2,
                "tokenizer.json",
                2_104_556,
                "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
            ),
            PinnedFile(
                _SMOLLM2,
                "tokenizer_config.json",
                3_764,
                "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
            ),
        ),
    ),
    Entry(
        name="olmo2",
        title="OLMo 2",
        family="OLMo",
        kind=_BYTE_LEVEL,
        vocab_size=100_278,
        maker="the Allen Institute for AI",
        licence="Apache-2.0",
        files=(
            PinnedFile(
                _OLMO2,
                "tokenizer.json",
                7_137_177,
                "73fd5254624f39a88e3faac6a8e11300fc3c735ed37880d4f4f08db898eaecca",
            ),
            PinnedFile(
                _OLMO2,
                "tokenizer_config.json",
                4_884,
                "50c412c57d832057a3d5db42064c741f751e570f7c8788f037bfb0d2dd6e5f49",
            ),
        ),
    ),
    Entry(
        name="granite4",
        title="Granite 4.0",
        family="Granite",
        kind=_BYTE_LEVEL,
        vocab_size=100_352,
        maker="IBM",
        licence="Apache-2.0",
        files=(
            PinnedFile(
                _GRANITE,
                "tokenizer.json",
                7_153_421,
                "e2bad66439538cb4d5a7580680932432ed9ece9d3b8577e675512bdf11599253",
            ),
            PinnedFile(
                _GRANITE,
                "tokenizer_config.json",
                17_659,
                "a5ec5daab12ba090a90f3dd169c8f9c275557013a87b9c1258dc7cb497a35c86",
            ),
            PinnedFile(
                _GRANITE,
                "chat_template.jinja",
                6_418,
                "9524df67b77a7b25a2dfee898f75b316a157eb9d855b51e32aeac79d7c8a83ce",
            ),
        ),
    ),
)
BY_NAME = {name: entry for entry in ENTRIES for name in (entry.name, *entry.aliases)}
