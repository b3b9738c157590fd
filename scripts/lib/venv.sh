# Sourced from the root of the checkout. `ensure_venv [dev]` builds .venv, or brings it up to date.

find_python() {
  local name
  for name in ${PYTHON:-} python3 python3.11 python3.12 python3.13 python3.14 python; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  echo "Tablée needs Python 3.11 or later. Set PYTHON if it has another name here." >&2
  return 1
}

ensure_venv() {
  local extra=${1:-} wanted python
  # The path counts too: an environment does not survive being moved.
  wanted=$({ pwd -P; cat pyproject.toml constraints.txt; } | cksum)
  if [ -x .venv/bin/python ] && [ "$(cat ".venv/.built$extra" 2>/dev/null)" = "$wanted" ]; then
    return
  fi
  echo "Installing into .venv (needed once)…" >&2
  if ! .venv/bin/pip --version 2>/dev/null | grep -qF "$(pwd -P)/.venv/"; then
    python=$(find_python)
    if ! "$python" -m venv --clear .venv >&2; then
      # Debian ships the venv module apart from Python.
      install_packages python3-venv
      "$python" -m venv --clear .venv >&2
    fi
  fi
  # Most of the tools' modules are never imported, so compiling them all would be wasted.
  .venv/bin/python -m pip install --quiet --disable-pip-version-check ${extra:+--no-compile} \
    --constraint constraints.txt --editable ".${extra:+[$extra]}" >&2
  echo "$wanted" | tee .venv/.built >".venv/.built$extra"
}
