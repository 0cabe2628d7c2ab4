#!/usr/bin/env bash
# Whatever the umask, only the user can enter the temporary folder and the shared slots.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

umask 000
write_script compiler <<END
stat -c %a "$TMPDIR"/gpucc-* >>"$PWD/modes"
exec g++ "\$@"
END
cu -ccbin "$PWD/compiler" -ptx k.cu
equal "$(sort -u modes)" 700
slots=$GPUCC_BUDGET_DIR/gpucc-slots-$(id -u)
equal "$(stat -c %a "$slots" "$slots"/* | uniq | xargs)" "700 600"
no_temporaries

# A folder that others can write to is passed over.
rm "$slots"/*
chmod 777 "$slots"
cu -cubin k.cu
equal "$(files "$slots")" ""
