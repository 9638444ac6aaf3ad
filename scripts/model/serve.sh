#!/usr/bin/env bash
# Fetches a small instruction-tuned model, converts it once, and serves it on loopback with llama.cpp.
# Usage: npm run model -- [135M|360M|1.7B|3B] [llama-server's own options, such as --port 8081]
set -euo pipefail
cd "$(dirname "$0")/../.."

size=3B
if [[ $# -gt 0 && $1 != -* ]]; then size=$1 && shift; fi
# Four bits make the larger models fast enough for a laptop; the smaller ones cannot spare the precision.
case $size in
  135M | 360M) name=SmolLM2-$size-Instruct precision=Q8_0 ;;
  1.7B) name=SmolLM2-$size-Instruct precision=Q4_0 ;;
  3B) name=SmolLM3-3B precision=Q4_0 ;;
  *) echo "The sizes are 135M, 360M, 1.7B and 3B, not $size." >&2 && exit 2 ;;
esac
models=$PWD/.cache/models
weights=$models/$name-$precision.gguf
mkdir -p "$models"

PATH=$PATH:$PWD/.cache/llama/bin
if ! command -v llama-server >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "llama-server is not on PATH. Install llama.cpp, or micromamba to fetch it from conda-forge." >&2
    exit 2
  fi
  micromamba create -y -q -p "$PWD/.cache/llama" -c conda-forge 'llama.cpp=*=cpu*'
fi

if [[ ! -f $weights ]]; then
  python3 -m venv "$models/venv"
  "$models/venv/bin/pip" install -q gguf huggingface_hub ml_dtypes safetensors
  "$models/venv/bin/python" scripts/model/convert.py "HuggingFaceTB/$name" "$weights.f16"
  llama-quantize "$weights.f16" "$weights.part" "$precision" >/dev/null
  mv "$weights.part" "$weights"
  rm "$weights.f16"
fi

exec llama-server --model "$weights" --alias "$name" --host 127.0.0.1 --port 8080 --ctx-size 8192 --jinja \
  --reasoning off "$@"
