#!/usr/bin/env bash
# Runs a command with loopback as its only network, an empty environment and a throwaway home (Linux).
# PATH holds Node and the system's tools alone; a test adds the agents in .cache/agents where it wants them.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/home" "$scratch/bin" "$scratch/tmp"
for program in node npm npx; do ln -s "$(command -v "$program")" "$scratch/bin/$program"; done
[ "$(id -u)" = 0 ] && flags=-n || flags=-rn
unshare "$flags" sh -c 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"' sh \
  env -i HOME="$scratch/home" TMPDIR="$scratch/tmp" PATH="$scratch/bin:/usr/bin:/bin" LANG=C.UTF-8 \
  SKILLGAUGE_ISOLATED=1 ${CI:+CI="$CI"} ${CHROMIUM:+CHROMIUM="$CHROMIUM"} "$@"
