#!/usr/bin/env bash
# What cannot be compared gets a message that names the cause, and is not called a difference.
# shellcheck source=tests/e2e/lib/compare.sh
source "$(dirname "$0")/../lib/compare.sh"

compare 2
has "$report" "there is no compilation database '$PWD/build/compile_commands.json'"
has "$report" CMAKE_EXPORT_COMPILE_COMMANDS
echo '{"a": 1}' >build/compile_commands.json
compare 2
has "$report" 'is not a compilation database'
rm build/compile_commands.json
entry ../m.cc g++ -c ../m.cc
compare 2
has "$report" 'has no CUDA compile'

echo '#include "generated.h"' >needs.cu
echo '#error broken' >bad.cu
entry ../needs.cu "$nvcc" -c ../needs.cu
entry ../bad.cu "$nvcc" -c ../bad.cu
entry made.cu "$nvcc" -c made.cu
entry ../k.cu /nowhere/nvcc -c ../k.cu
compare 2
has "$report" 'needs.cu: not compared: .*build the project first: .*generated.h'
has "$report" 'bad.cu: not compared: it fails with its own compiler: .*#error broken'
has "$report" 'made.cu: not compared: the source is missing'
has "$report" "k.cu: not compared: its compiler '/nowhere/nvcc' is not found"
has "$report" 'no file could be compared'

# As an editor on Windows may save it.
entry ../k.cu "$nvcc" -arch=compute_80 -ptx ../k.cu
sed -i '1s/^/\xEF\xBB\xBF/; s/}, /},\r\n/g' build/compile_commands.json
compare 0 --json --filter '/(k|bad)\.cu$'
equal "$(reported 'r["files"], r["different"], r["not_compared"], r["functions"]')" "1 0 2 1"

for bad in --jobs=0 --sample=some '--filter=(' --filter=nothing --colour --sample; do
  compare 2 "$bad"
  has "$report" "^gpucc: error: .*(${bad%%=*}|nothing)"
done
no_temporaries
