# shellcheck shell=bash
# Sourced. Makes programs available, from PATH or else by installing them.

tools="${COACHLANG_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/coachlang-tools}"
mkdir -p "$tools/bin"
export PATH="$tools/bin:$PATH"

# from_conda COMMAND PACKAGE. Only the command joins PATH, not the package's own node or python.
from_conda() {
  local prefix="$tools/${2//=/-}"
  if [ ! -x "$prefix/bin/$1" ]; then
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$2"
  fi
  # shellcheck disable=SC2016
  printf '#!/bin/sh\nPATH="%s/bin:$PATH" exec "%s/bin/%s" "$@"\n' "$prefix" "$prefix" "$1" >"$tools/bin/$1"
  chmod +x "$tools/bin/$1"
}

need_conda() {
  command -v "$1" >/dev/null || from_conda "$@"
}

need_debian() {
  command -v "$1" >/dev/null || { apt-get update -qq && apt-get install -qq --yes "$@"; }
}

# need_npm FOLDER. Installs again when the lock file is newer.
need_npm() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] || npm ci --prefix "$1"
}
