#!/usr/bin/env bash
# Fetches a small instruction-tuned model, converts it once, and serves it on loopback with Ollama.
# Usage: [PORT=11434] [THREADS=n] npm run model -- [135M|360M|1.7B|3B]
set -euo pipefail
cd "$(dirname "$0")/../.."

refuse() { echo "$1" >&2 && exit 2; }

# Four bits make the larger models fast enough for a laptop; the smaller ones cannot spare the precision.
size=${1:-3B}
case $size in
  135M | 360M) repository=SmolLM2-$size-Instruct precision=q8_0 ;;
  1.7B) repository=SmolLM2-$size-Instruct precision=q4_K_M ;;
  3B) repository=SmolLM3-3B precision=q4_K_M ;;
  *) refuse "The sizes are 135M, 360M, 1.7B and 3B, not $size." ;;
esac
models=$PWD/.cache/models
mkdir -p "$models/home"

PATH=$PATH:$PWD/.cache/ollama/bin
if ! command -v ollama >/dev/null; then
  command -v micromamba >/dev/null || refuse "Install Ollama, or micromamba to fetch it from conda-forge."
  micromamba create -y -q -p "$PWD/.cache/ollama" -c conda-forge 'ollama=*=cpu*'
fi

# A home of its own keeps it out of the user's models. Several slots keep both arms' prompts in the cache.
export OLLAMA_HOST=127.0.0.1:${PORT:-11434}
own=(env HOME="$models/home" OLLAMA_MODELS="$models/ollama" OLLAMA_NO_CLOUD=1 OLLAMA_KEEP_ALIVE=1h
  OLLAMA_CONTEXT_LENGTH=4096 OLLAMA_NUM_PARALLEL=8 ollama)
"${own[@]}" list >/dev/null 2>&1 && refuse "An Ollama is at $OLLAMA_HOST already. Set PORT to a free port."
"${own[@]}" serve >"$models/server.log" 2>&1 &
server=$!
trap 'kill $server 2>/dev/null' EXIT
until "${own[@]}" list >/dev/null 2>&1; do
  kill -0 $server 2>/dev/null || refuse "Ollama did not start: $(tail -n 1 "$models/server.log")"
  sleep 0.5
done

source=$repository:latest
quantize=()
if ! "${own[@]}" show "$repository" >/dev/null 2>&1; then
  source=$models/$repository.gguf
  quantize=(--quantize "$precision")
  python3 -m venv "$models/venv"
  "$models/venv/bin/pip" install -q gguf huggingface_hub ml_dtypes safetensors
  "$models/venv/bin/python" scripts/model/convert.py "HuggingFaceTB/$repository" "$source"
fi
cat >"$models/$repository.Modelfile" <<MODELFILE
FROM "$source"
TEMPLATE """$(cat "scripts/model/${repository%%-*}.template")
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread ${THREADS:-$(getconf _NPROCESSORS_ONLN)}
MODELFILE
"${own[@]}" create "$repository" -f "$models/$repository.Modelfile" ${quantize[@]+"${quantize[@]}"} 2>"$models/create.log" ||
  refuse "$(tail -n 1 "$models/create.log")"
rm -f "$models/$repository.gguf"

echo "Serving until Ctrl+C. Evaluate with: --base-url http://$OLLAMA_HOST/v1 --model $repository"
wait $server
