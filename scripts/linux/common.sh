# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${COUNTERFOIL_TOOLS:-$root/.tools}
[[ $tools = /* ]] || tools=$root/$tools

glibc=2.17
machine=$(uname -m)
prefix=$tools/old-glibc
old_libraries=$prefix/$machine-conda-linux-gnu/sysroot/lib64
old_loader=$old_libraries/ld-$glibc.so
