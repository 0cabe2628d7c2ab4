#!/usr/bin/env bash
# Every link in the README and the manual leads to a file, and to a heading if it names one.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

# The anchors that a page's headings get on GitHub.
anchors() { sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

checked=0
for page in "$repo_dir"/README.md "$repo_dir"/docs/*.md; do
  while IFS='#' read -r path anchor; do
    file=${path:+$(dirname "$page")/$path}
    file=${file:-$page}
    if [[ ! -e $file ]] || [[ -n $anchor && $(anchors "$file" | grep -cxF -- "$anchor") == 0 ]]; then
      echo "${page#"$repo_dir"/}: $path#$anchor" >>broken
    fi
    checked=$((checked + 1))
  done < <(grep -oP '\]\(\K(?!https?:)[^)]+' "$page" || true)
done
[[ ! -e broken ]] || fail "broken links: $(cat broken)"
((checked > 100)) || fail "only $checked links were found"
