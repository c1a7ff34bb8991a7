#!/usr/bin/env bash
# Installs what is missing to run or to test Regent on Debian or Ubuntu, and says what it installs.
set -euo pipefail

fail() {
  echo "$1" >&2
  exit 1
}

command -v cargo >/dev/null || fail "Regent needs Rust 1.90 or newer: https://rustup.rs"
node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit((a === 20 && b >= 19) || a * 100 + b >= 2212 ? 0 : 1)' 2>/dev/null ||
  fail "Regent needs Node 20.19+ or 22.12+: https://nodejs.org"

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. Install Tauri's prerequisites and Chrome yourself: https://tauri.app/start/prerequisites"
  exit 0
fi

wanted=(build-essential pkg-config libwebkit2gtk-4.1-dev libdbus-1-dev libayatana-appindicator3-dev fonts-dejavu-core)
[ "${1:-}" = test ] && wanted+=(webkit2gtk-driver xvfb xauth xdotool procps dbus-x11 gnome-keyring openssl python3-venv)

has_browser() {
  [ -n "${REGENT_CHROME:-}" ] && return
  for name in google-chrome google-chrome-stable chromium chromium-browser microsoft-edge microsoft-edge-stable; do
    command -v "$name" >/dev/null && return
  done
  return 1
}
if ! has_browser; then
  if grep -qi ubuntu /etc/os-release; then wanted+=(chromium-browser); else wanted+=(chromium); fi
fi

missing=()
for package in "${wanted[@]}"; do
  [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
done
[ ${#missing[@]} -eq 0 ] && exit 0

as_root=()
[ "$(id -u)" -eq 0 ] || as_root=(sudo)
echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
