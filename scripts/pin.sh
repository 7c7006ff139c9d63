#!/usr/bin/env bash
# Rewrites both pin files from pyproject.toml. Needs uv. Add --upgrade for newer versions.
set -euo pipefail
cd "$(dirname "$0")/.."

pin() {
  uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
    --custom-compile-command scripts/pin.sh --extra mitigation "$@"
}
pin --output-file requirements.txt "$@"
pin --extra postgres --extra dev --constraint requirements.txt --output-file tests/requirements.txt "$@"
