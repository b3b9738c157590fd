# Sourced by every script: stops on errors and loads the helpers. $ROOT is the checkout.
set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
source "$ROOT/scripts/lib/system.sh"
source "$ROOT/scripts/lib/venv.sh"
cd "$ROOT"
