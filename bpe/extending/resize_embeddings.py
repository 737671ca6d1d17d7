"""Gives a transformers model the embeddings that its extended or pruned tokenizer needs.

python resize_embeddings.py MODEL id_map.json NEW_MODEL
"""

import json
import sys
from pathlib import Path
from typing import Any


def resized(matrix: Any, old_ids: dict[int, list[int]]) -> list[Any]:
    """Each token gets the mean of its old rows. An id without any gets the mean of all."""
    mean = matrix.mean(0)
    spelled = map(old_ids.get, range(max(old_ids) + 1))
    return [matrix[ids].mean(0) if ids else mean for ids in spelled]


def check_fits(rows: int, old_size: int) -> None:
    if abs(rows - old_size) > rows / 32:  # many models have a few spare rows
        sys.exit(
            f"The model has {rows:,} embeddings, but the map is from a tokenizer of {old_size:,}. "
            "After several changes, resize once for each, or map from the model's own tokenizer."
        )


def main(old_model: str, id_map: str, new_model: str) -> None:
    import torch
    import transformers

    ids = json.loads(Path(id_map).read_bytes())
    old_ids = {int(id): old for id, old in ids["old_ids"].items()}
    # The model's own class, since another would drop the weights that it has no use for.
    architecture = transformers.AutoConfig.from_pretrained(old_model).architectures[0]
    model = getattr(transformers, architecture).from_pretrained(old_model)

    def tensors() -> list[Any]:
        layers = model.get_input_embeddings(), model.get_output_embeddings()
        return [tensor.data for layer in filter(None, layers) for tensor in layer.parameters()]

    check_fits(len(tensors()[0]), ids["old_size"])
    new = [torch.stack(resized(tensor, old_ids)) for tensor in tensors()]
    model.resize_token_embeddings(len(new[0]), mean_resizing=False)
    for tensor, rows in zip(tensors(), new, strict=True):
        tensor.copy_(rows)

    def moved(id: Any) -> Any:
        return list(map(moved, id)) if isinstance(id, list) else ids["new_id"].get(str(id))

    for config in filter(None, (model.config, getattr(model, "generation_config", None))):
        for name, id in config.to_dict().items():
            if name.endswith("_token_id"):
                setattr(config, name, moved(id))
    model.save_pretrained(new_model)


if __name__ == "__main__":
    main(*sys.argv[1:])
