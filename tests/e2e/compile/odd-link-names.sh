#!/usr/bin/env bash
# Odd names stay text in a device link too, which goes through nvcc and its shell.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

odd="a b,c'd\"e\$(touch ran)"
mkdir "$odd" "$odd/tmp $odd"
cd "$odd"
export TMPDIR="$PWD/tmp $odd"
write_rdc_sources
mv use.cu "use $odd.cu"
cu -fgpu-rdc -c def.cu -o "def $odd.o"
ar rc "lib$odd.a" "def $odd.o"
quietly cu -fgpu-rdc "use $odd.cu" "-L$PWD" "-l$odd" -o "$odd"
"./$odd"
has_kernel "$odd" use

# nvcc's own options go through its shell: they arrive whole, or are refused.
cu -Xcuda-ptxas="--entry=\$(touch,ran)" --cubin "use $odd.cu" -fgpu-rdc 2>err || true
has err 'touch'
refuses 'touch' cu "--time=\$(touch ran)" -c def.cu
equal "$(find "$test_dir" -name ran)" ""
no_temporaries
