"""The special tokens that go with published rank files. Only their makers' code lists them."""

from itertools import count

_WHISPER_LANGUAGES = (
    "en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th "
    "ur hr bg lt la mi ml cy sk te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr "
    "pa si km sn yo so af oc ka be tg sd gu am yi lo uz fo ht ps tk nn mt sa lb my bo tl mg as tt "
    "haw ln ha ba jw su"
)


def _numbered(first_id: int, *names: str) -> dict[str, int]:
    """From words: 7, "a b", "c" gives <|a|> as 7, <|b|> as 8 and <|c|> as 9."""
    texts = (f"<|{name}|>" for name in " ".join(names).split())
    return dict(zip(texts, count(first_id)))


def _reserved(kind: str, first: int, stop: int) -> str:
    return " ".join(f"{kind}reserved_special_token_{number}" for number in range(first, stop))


def gpt2() -> dict[str, int]:
    return _numbered(50256, "endoftext")


def cl100k() -> dict[str, int]:
    early = _numbered(100257, "endoftext fim_prefix fim_middle fim_suffix")
    return early | _numbered(100276, "endofprompt")


def o200k() -> dict[str, int]:
    return _numbered(199999, "endoftext") | _numbered(200018, "endofprompt")


def harmony() -> dict[str, int]:
    """Those that gpt-oss adds to o200k's own."""
    named = {199998: "startoftext", 200002: "return", 200003: "constrain", 200005: "channel"}
    named |= {200006: "start", 200007: "end", 200008: "message", 200012: "call"}
    ids = sorted(set(range(199998, 201088)) - set(o200k().values()))
    return {f"<|{named.get(id, f'reserved_{id}')}|>": id for id in ids}


def llama3() -> dict[str, int]:
    return _numbered(
        128000,
        "begin_of_text end_of_text",
        _reserved("", 0, 2),
        "finetune_right_pad_id step_id start_header_id end_header_id eom_id eot_id",
        "python_tag image",
        _reserved("", 2, 246),
    )


def llama4() -> dict[str, int]:
    return _numbered(
        200000,
        "begin_of_text end_of_text fim_prefix fim_middle fim_suffix",
        "header_start header_end eom eot step",
        _reserved("text_post_train_", 0, 6),
        "python_start python_end finetune_right_pad",
        _reserved("text_post_train_", 8, 69),
        "image_start image_end",
        _reserved("vision_", 0, 2),
        "tile_x_separator tile_y_separator",
        _reserved("vision_", 2, 6),
        "image vision_reserved_special_token_6 patch",
        _reserved("vision_", 7, 1048),
        _reserved("reasoning_", 0, 8),
        "reasoning_thinking_start reasoning_thinking_end",
        _reserved("", 0, 904),
    )


def qwen() -> dict[str, int]:
    return _numbered(151643, "endoftext im_start im_end", *(f"extra_{n}" for n in range(205)))


def whisper() -> dict[str, int]:
    """As in every multilingual model before large-v3, which has one more language."""
    return _numbered(
        50257,
        "endoftext startoftranscript",
        _WHISPER_LANGUAGES,
        "translate transcribe startoflm startofprev nospeech notimestamps",
        *(f"{step / 50:.2f}" for step in range(1501)),  # times, from 0.00 to 30.00 seconds
    )
