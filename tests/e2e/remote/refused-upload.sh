#!/usr/bin/env bash
# An upload that the server refuses for its size does not stop the others.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

start_nginx '' 'location /small/ { client_max_body_size 20k; }'
export GPUCC_REMOTE_CACHE=http://$address/small
python3 -c 'import random; print("char noise[] = {", str(list(random.randbytes(40000)))[1:-1], "};")' >a.c
compile_c
has why 'warning: the remote cache .* refused an upload: .*413'

echo 'int small;' >a.c
compile_c
lacks why warning
new_machine
compile_c
was_hit
