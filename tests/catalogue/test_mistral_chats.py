"""The built-in Mistrals encode a chat as their maker's package does."""

import random

import pytest
from mistral_common.protocol.instruct.messages import AssistantMessage, SystemMessage, UserMessage
from mistral_common.protocol.instruct.request import ChatCompletionRequest
from mistral_common.tokens.tokenizers.mistral import MistralTokenizer

import bpe

KINDS = {"system": SystemMessage, "user": UserMessage, "assistant": AssistantMessage}
TEXTS = ["Hi", " two  spaces ", "```py\n", "\n猫 🦩", "[INST] a</s><s>", "]", "    x"]


@pytest.mark.parametrize(
    "name", ["mistral", pytest.param("mistral-tekken", marks=pytest.mark.slow)]
)
def test_random_chats(name):
    ours = bpe.load(name)
    theirs = MistralTokenizer.v1() if name == "mistral" else MistralTokenizer.v3(is_tekken=True)
    generator = random.Random(0)
    for _ in range(300):
        roles = generator.choices(list(KINDS), [1, 3, 2], k=generator.randint(1, 5))
        messages = [{"role": role, "content": generator.choice(TEXTS)} for role in roles]
        given = [KINDS[each["role"]](content=each["content"]) for each in messages]
        if is_open := roles[-1] == "assistant" and generator.random() < 0.5:
            given[-1].prefix = True
        # Below its check of the order of roles, which differs between serving and training.
        request = ChatCompletionRequest(messages=given)
        request = theirs._instruct_request_normalizer.from_chat_completion_request(request)
        expected = theirs.instruct_tokenizer.encode_instruct(request).tokens
        ids = ours.encode_chat(messages, special="text", continue_final_message=is_open)
        assert ids == expected, messages
    with pytest.raises(bpe.BpeError, match="use the package mistral-common"):
        ours.encode_chat([{"role": "user", "content": "Hi"}], tools=[{"name": "f"}])
