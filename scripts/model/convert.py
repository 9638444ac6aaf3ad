"""Downloads a SmolLM model from Hugging Face and writes it as a half-precision GGUF file.

llama.cpp's own converter is in no package, and would bring in PyTorch.
Usage: convert.py REPOSITORY OUTPUT
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16, in which the weights are stored.
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import safe_open

FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja", "model*.safetensors"]
# llama.cpp's name for the way that each architecture's tokenizer splits text.
SPLITTERS = {"llama": "smollm", "smollm3": "smaug-bpe"}


def add_shape(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def add_vocabulary(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text("utf8"))
    added = tokenizer["added_tokens"]
    vocabulary = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    kinds = {t["content"]: gguf.TokenType.CONTROL if t["special"] else gguf.TokenType.USER_DEFINED for t in added}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(SPLITTERS[writer.arch])
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def interleaved(weights: np.ndarray, heads: int) -> np.ndarray:
    """Hugging Face keeps each head's rotary pairs in two halves; llama.cpp keeps each pair side by side."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer: gguf.GGUFWriter, shard: Path, config: dict) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with safe_open(shard, framework="numpy") as stored:
        for name in stored.keys():
            weights = stored.get_tensor(name).astype(np.float32)
            if heads := rotated.get(name.split(".")[-2]):
                weights = interleaved(weights, heads)
            precision = np.float32 if weights.ndim == 1 else np.float16
            writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights.astype(precision))


def main(repository: str, output: Path) -> None:
    name = repository.split("/")[-1]
    folder = Path(snapshot_download(repository, allow_patterns=FILES, local_dir=output.parent / name))
    config = json.loads((folder / "config.json").read_text("utf8"))
    writer = gguf.GGUFWriter(output, config["model_type"], use_temp_file=True)
    writer.add_name(name)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    add_shape(writer, config)
    add_vocabulary(writer, folder)
    for shard in sorted(folder.glob("model*.safetensors")):
        add_weights(writer, shard, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
