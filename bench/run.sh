#!/usr/bin/env bash
# Installs the peers, then measures with no network but loopback (Linux). Arguments choose parts; see run.ts.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ ! -x .cache/peers/venv/bin/agnix ]; then
  mkdir -p .cache/peers
  npm install --prefix .cache/peers --no-audit --no-fund --loglevel error skill-check@1.2.0 >&2
  python3 -m venv .cache/peers/venv
  .cache/peers/venv/bin/pip install --quiet skillsaw==0.22.0 agnix==0.59.3 >&2
fi

npx esbuild bench/run.ts --bundle --packages=external --platform=node --format=esm \
  --outdir=.cache/bench --out-extension:.js=.mjs --log-level=warning
scripts/isolated.sh env ${SKILLGAUGE_CORPUS:+"SKILLGAUGE_CORPUS=$SKILLGAUGE_CORPUS"} \
  ${SKILLGAUGE_SCRIPTED:+"SKILLGAUGE_SCRIPTED=$SKILLGAUGE_SCRIPTED"} node .cache/bench/run.mjs "$@"
