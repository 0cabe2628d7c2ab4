#!/usr/bin/env bash
# Settings files may come from any editor, and their paths are relative to the file.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

unset GPUCC_CONFIG
export XDG_CONFIG_HOME=$PWD/none
text=$'# A comment\r\n\r\n  archs = "8.6 9.0"  # Another\r\njobs=2'
for encoding in UTF-8 UTF-16LE UTF-16BE; do
  printf '\xef\xbb\xbf%s' "$text" | iconv -f UTF-8 -t $encoding >.gpucc.conf
  equal "$encoding $(planned_images)" "$encoding elf:86 elf:90"
done

write_script 'my tools/cc' <<<'echo mine'
echo 'host-compiler = ./my tools/cc' >.gpucc.conf
mkdir sub
equal "$(cd sub && gpucc -dumpversion)" mine

printf '# A comment\r\njobs = 2\r\nnonsense\r\n' >.gpucc.conf
refuses "\.gpucc\.conf:3: .*'nonsense'" gpucc -c m.cc
echo 'arhcs = sm_80' >.gpucc.conf
refuses "'arhcs' in .*\.gpucc\.conf:1" gpucc -c m.cc
GPUCC_CONFIG=missing.conf refuses 'missing\.conf' gpucc -c m.cc
