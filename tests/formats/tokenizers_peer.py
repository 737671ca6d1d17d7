"""Runs whichever release of tokenizers is first on the path: a line of JSON in, a line out."""

import json
import sys

import tokenizers


def encode(file, texts, template=False):
    tokenizer = tokenizers.Tokenizer.from_str(file)
    if hasattr(tokenizer, "compile"):
        tokenizer = tokenizer.compile()
    return [list(tokenizer.encode(text, add_special_tokens=template).ids) for text in texts]


def resave(file):
    return tokenizers.Tokenizer.from_str(file).to_str()


if __name__ == "__main__":
    print(json.dumps(tokenizers.__version__), flush=True)
    for line in sys.stdin:
        name, arguments = json.loads(line)
        try:
            reply = {"result": globals()[name](*arguments)}
        except BaseException as error:  # a panic in Rust is not an Exception
            reply = {"error": repr(error)}
        print(json.dumps(reply), flush=True)
