# shellcheck shell=bash
# Sourced by scripts that run under `set -e`: named steps that print their time, in turn or in the background.

# step NAME COMMAND...
step() {
  local began=$SECONDS
  printf '\n== %s\n' "$1"
  "${@:2}"
  printf '== %s: passed in %d s (at %d s)\n' "$1" $((SECONDS - began)) "$SECONDS"
}

# skip WHAT: says that something is not run for want of a tool, or fails where all must run.
skip() {
  if [[ ${COUNTERFOIL_REQUIRE_ALL:-} = 1 ]]; then
    echo "FAILED: COUNTERFOIL_REQUIRE_ALL=1 does not allow skipping $1." >&2
    return 1
  fi
  printf '\n== SKIPPED: %s\n' "$1"
}

# The process of each unfinished background step is in a file of its name, beside its output.
background=$(mktemp -d)

# start NAME COMMAND...: begins a step in the background, and keeps its output for `finish`.
start() {
  # Job control gives the step a process group, so that it can be stopped whole.
  set -m
  step "$@" </dev/null >"$background/$1.log" 2>&1 &
  set +m
  echo $! >"$background/$1.pid"
}

# finish NAME: waits for a background step, prints its output, and fails if it failed.
finish() {
  local status=0
  wait "$(<"$background/$1.pid")" || status=$?
  rm "$background/$1.pid"
  cat "$background/$1.log"
  return $status
}

stop_unfinished() {
  local file
  for file in "$background"/*.pid; do
    if [[ -f $file ]]; then kill -- "-$(<"$file")" 2>/dev/null || true; fi
  done
  rm -rf "$background"
}
trap stop_unfinished EXIT
