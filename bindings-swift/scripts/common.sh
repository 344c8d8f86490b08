# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts. It leaves them in the root of the checkout.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${COUNTERFOIL_TOOLS:-$root/.tools}
[[ $tools = /* ]] || tools=$PWD/$tools
cd "$root"
target=${CARGO_TARGET_DIR:-$root/target}
build=bindings-swift/build
jars=/usr/share/java

fail() {
  echo "$*" >&2
  exit 1
}

skip() {
  [[ ${COUNTERFOIL_REQUIRE_ALL:-} != 1 ]] || fail "FAILED: $1, and COUNTERFOIL_REQUIRE_ALL=1 allows no skip."
  echo "SKIPPED: $1. bindings-swift/scripts/install-toolchains installs it."
}

# Not `swift`, which on Debian may be OpenStack's client.
has_swift() { command -v swiftc >/dev/null || [[ -x $tools/trixie/usr/bin/swiftc ]]; }

# Runs a command where Swift is. The chroot sees the checkout at /src, through mounts that vanish with the command.
with_swift() {
  if command -v swiftc >/dev/null; then
    "$@"
  else
    # shellcheck disable=SC2016
    unshare -m sh -ec 'r=$1; shift; mkdir -p "$r/src"
      mount -t proc proc "$r/proc"; mount --rbind /dev "$r/dev"; mount --bind "$PWD" "$r/src"
      exec chroot "$r" env -i -C /src HOME=/root PATH=/usr/bin:/usr/libexec/swift/bin "$@"' sh "$tools/trixie" "$@"
  fi
}

# conda's bin/kotlinc works only in an activated environment.
kotlinc=$(command -v kotlinc || echo "$tools/kotlin/libexec/kotlin/bin/kotlinc")

# Builds the static or shared library for a phone: build_for TARGET CRATE_TYPE PROFILE.
build_for() {
  local features=comb,full
  [[ ${COUNTERFOIL_VERIFY_ONLY:-} != 1 ]] || features=comb
  cargo rustc -p counterfoil-mobile --lib --target "$1" --crate-type "$2" --profile "$3" \
    --no-default-features --features $features
}
