# shellcheck shell=bash
# Lets a test run the README's commands as they are written there. Source it after another library.

# The indented lines without their comments, and the table of build systems.
readme_commands() {
  # shellcheck disable=SC2016,SC2154
  sed -nE -e 's/^    ([^#]*[^ #]).*/\1/p' -e '/^\| Build system/,/^$/s/.*`(.*)` \|$/\1/p' "$repo_dir/README.md"
}

# usage: from_readme START
# Sets the array `words` to the one command that starts so.
from_readme() {
  local line
  line=$(readme_commands | awk -v start="$1" 'index($0, start) == 1')
  [[ -n $line && $line != *$'\n'* ]] || fail "the README has not one command that starts with '$1'"
  # shellcheck disable=SC2034
  mapfile -t words < <(xargs -n 1 printf '%s\n' <<<"$line")
}
