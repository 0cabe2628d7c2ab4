# shellcheck shell=bash
# Debian and Ubuntu packages. Nothing here needs root or a network unless a package is missing.

# shellcheck source=tools/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

llvm_versions=(22 21 20 19 18)
apt_lists_updated=false

apt_get() {
  have apt-get || die "no apt-get here; install the packages that tools/install lists by other means"
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 "$@")
  if ((EUID == 0)); then
    "${command[@]}"
  elif have sudo; then
    sudo "${command[@]}"
  else
    die "'apt-get $*' needs root; run this script as root, or install sudo"
  fi
}

apt_update() {
  if "$apt_lists_updated"; then return; fi
  apt_get update
  apt_lists_updated=true
}

apt_is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Prints the version of a package that apt would install, or nothing.
apt_candidate() {
  LC_ALL=C apt-cache policy "$1" | sed -n '/(none)/d; s/^ *Candidate: //p'
}

apt_install() {
  local package missing=()
  for package in "$@"; do
    apt_is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "installing ${missing[*]}"
  apt_update
  apt_get install -y --no-install-recommends "${missing[@]}"
}

# Refreshes apt's lists unless one of the packages is installed, so that a choice among them is
# made on current facts.
apt_update_unless_any_installed() {
  local package
  for package in "$@"; do
    if apt_is_installed "$package"; then return; fi
  done
  apt_update
}

# Prints the newest LLVM version that is installed or that apt offers.
llvm_version() {
  local version
  for version in "${llvm_versions[@]}"; do
    if apt_is_installed "llvm-$version-dev" || [[ -n $(apt_candidate "llvm-$version-dev") ]]; then
      echo "$version"
      return
    fi
  done
  die "apt offers no LLVM ${llvm_versions[-1]} or later; use Debian 12, Ubuntu 24.04 or newer"
}
