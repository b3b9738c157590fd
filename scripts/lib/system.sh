# Sourced. Installs the programs that tests need and that are missing, from Debian's packages.

has() {
  PATH=$PATH:/usr/sbin:/sbin command -v "$1" >/dev/null
}

install_packages() {
  local as_root=
  [ "$(id -u)" = 0 ] || as_root=sudo
  if ! has apt-get || ! has "${as_root:-true}"; then
    echo "Please install: $*" >&2
    return 1
  fi
  echo "Installing $*…" >&2
  [ -n "${listed:-}" ] || $as_root apt-get update -qq >&2 || return
  listed=yes
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "$@" >/dev/null
}

ensure_program() {
  has "$1" || install_packages "$2"
}

ensure_browser() {
  local name
  if has "${TABLEE_CHROMIUM:-chromium-headless-shell}"; then return; fi
  # Elsewhere than on Debian, Chromium is a snap or is not packaged at all.
  if [ "$(. /etc/os-release 2>/dev/null && echo "$ID")" = debian ]; then
    install_packages chromium-headless-shell fonts-dejavu-core fonts-roboto-unhinted fonts-sil-charis && return
  fi
  for name in chromium chromium-browser google-chrome; do
    if has "$name"; then return; fi
  done
  .venv/bin/playwright install chromium
}

# WebKit and Firefox, with their drivers. Debian has no geckodriver, so conda-forge's is used.
ensure_engines() {
  ensure_program WebKitWebDriver webkit2gtk-driver
  ensure_program Xvfb xvfb
  has firefox || ensure_program firefox-esr firefox-esr
  if has geckodriver || [ -x .venv/bin/geckodriver ]; then return; fi
  if ! has micromamba; then
    echo "Please install geckodriver, or micromamba to fetch it." >&2
    return 1
  fi
  echo "Installing geckodriver…" >&2
  micromamba create --yes --quiet --prefix "$ROOT/.venv/geckodriver" \
    --override-channels --channel conda-forge geckodriver >&2
  ln -sf ../geckodriver/bin/geckodriver .venv/bin/geckodriver
}

ensure_postgresql() {
  has initdb || compgen -G "/usr/lib/postgresql/*/bin/initdb" >/dev/null ||
    install_packages postgresql
}
