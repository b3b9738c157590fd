# Sourced. Finds a Python for scripts/launch.py, which does the rest, on every system.

# Any will do: launch.py looks for a better one, or says what is wrong with it.
find_python() {
  local name path system=linux
  if [ "$(uname)" = Darwin ]; then system=mac; fi
  for name in "${PYTHON:-python3}" python3 python3.{11..15} python \
    /usr/local/bin/python3 /opt/homebrew/bin/python3; do
    path=$(command -v "$name") || continue
    # Without Xcode's tools, Apple's python3 only offers to download them, and is too old even then.
    if [ $system = mac ] && [ "$path" = /usr/bin/python3 ]; then continue; fi
    if "$path" -c "" 2>/dev/null; then
      echo "$path"
      return
    fi
  done
  cat "$ROOT/scripts/launcher/python-$system.txt" >&2
  return 1
}

# `ensure_venv [dev]` builds .venv, or brings it up to date.
ensure_venv() {
  local python status=0
  python=$(find_python)
  "$python" "$ROOT/scripts/launch.py" install "$@" || status=$?
  [ $status = 3 ] || return $status
  install_packages python3-venv # Debian ships the venv module apart from Python.
  "$python" "$ROOT/scripts/launch.py" install "$@"
}
