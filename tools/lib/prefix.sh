# shellcheck shell=bash
# Folders under $dev_dir, filled from conda-forge, PyPI or the distribution's packages.
#
# A folder counts as installed only when it holds a stamp, which is written last and records how
# the folder was filled. Otherwise the steps run again over whatever is there, which completes an
# interrupted install, applies a changed recipe, and adopts a folder that was made by hand.

# shellcheck source=tools/lib/apt.sh
source "$(dirname "${BASH_SOURCE[0]}")/apt.sh"

rattler_requirement=py-rattler==0.30.0

# usage: ensure_prefix NAME FILLER ARG...
# Runs `FILLER FOLDER ARG...` unless that has succeeded before.
ensure_prefix() {
  local name=$1 filler=$2 recipe=${*:2} lock
  local stamp=$dev_dir/$name/.gpucc-installed
  shift 2
  mkdir -p "$dev_dir/$name"
  exec {lock}<"$dev_dir/$name"
  flock "$lock"
  if [[ ! -f $stamp || $(<"$stamp") != "$recipe" ]]; then
    say "installing $name in $dev_dir/$name"
    rm -f "$stamp"
    "$filler" "$dev_dir/$name" "$@"
    echo "$recipe" >"$stamp"
  fi
  exec {lock}<&-
}

# usage: from_pypi FOLDER REQUIREMENT...
from_pypi() {
  local folder=$1
  shift
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3 python3-venv ca-certificates
  python3 -m venv "$folder"
  "$folder/bin/python" -m pip install --quiet --force-reinstall "$@"
}

# usage: from_foreign_debs FOLDER ARCHITECTURE PACKAGE...
# Unpacks packages for another processor. apt gets lists of its own, so the machine's stay as they are.
from_foreign_debs() (
  local deb apt=(apt-get -qq -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1/lists"
    -o Dir::State::Status=/dev/null -o "APT::Architecture=$2" -o "APT::Architectures=$2")
  mkdir -p "$1/lists/partial"
  cd "$1/lists" || exit
  "${apt[@]}" update
  "${apt[@]}" download "${@:3}"
  for deb in *.deb; do dpkg-deb --extract "$deb" "$1"; done
  rm -r "$1/lists"
)

# Prints conda's name for this machine, as in linux-64.
conda_platform() {
  local processor
  processor=$(uname -m)
  echo "linux-${processor/x86_64/64}"
}

# usage: from_conda FOLDER [SPEC...] [--no-deps NAME=VERSION]
from_conda() {
  local folder=$1 specs=()
  shift
  while (($# > 0)) && [[ $1 != --no-deps ]]; do
    specs+=("$1")
    shift
  done
  # With these in place every client can `install`, which unlike `create` deletes nothing.
  mkdir -p "$folder/conda-meta"
  touch "$folder/conda-meta/history"

  local client
  for client in micromamba mamba conda; do
    have "$client" || continue
    ((${#specs[@]} == 0)) || conda_install "$client" "$folder" "${specs[@]}"
    (($# == 0)) || conda_install_alone "$client" "$folder" "$2"
    return
  done
  ensure_prefix rattler from_pypi "$rattler_requirement"
  "$dev_dir/rattler/bin/python" "$repo_dir/tools/lib/conda_install.py" "$folder" "${specs[@]}" "$@"
}

# usage: conda_install CLIENT FOLDER SPEC...
conda_install() {
  "$1" install --yes --quiet --override-channels --channel conda-forge --prefix "$2" "${@:3}"
}

# usage: conda_install_alone CLIENT FOLDER NAME=VERSION
# A client's own --no-deps still solves for the dependencies, and fails if one cannot be had. A
# package that is named by its address skips the solver.
conda_install_alone() {
  local client=$1 folder=$2 spec=$3 address
  if compgen -G "$folder/conda-meta/${spec/=/-}-*.json" >/dev/null; then return; fi
  address=$("$client" search --json --override-channels --channel conda-forge "$spec" |
    sed -n 's/.*"url": *"\([^"]*\)".*/\1/p' | tail -n 1)
  [[ -n $address ]] || die "conda-forge has no $spec for this machine"
  conda_install "$client" "$folder" "$address"
}
