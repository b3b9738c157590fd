#!/bin/bash
# Double-click this on a Mac. It sources what it needs, since a download may lose executable bits.
ROOT=$(cd "$(dirname "$0")/.." && pwd -P)

start() {
  local python
  if [ ! -f "$ROOT/scripts/launch.py" ]; then
    echo "Ce fichier doit rester dans le dossier de Tablée. Pour le Bureau, créez plutôt un alias." >&2
    return 1
  fi
  source "$ROOT/scripts/lib/venv.sh"
  python=$(find_python) || return
  "$python" "$ROOT/scripts/launch.py" open "$@"
}

start "$@"
status=$?
# Terminal may be set to close the window, with the message that says what went wrong.
if [ $status != 0 ] && [ $status != 130 ]; then
  printf '\nAppuyez sur Entrée pour terminer. '
  read -r
fi
exit $status
