#!/usr/bin/env bash
# Results are shared through a real S3 server, and a build survives whatever that server does.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/remote.sh
source "$repo_dir/tests/e2e/lib/remote.sh"

start_minio
export GPUCC_REMOTE_CACHE=s3://team/ci/linux
cp k.cu a.cu
compile_c
compile
mv a.o first.o
new_machine
test -d "$server_dir/objects/team/ci/linux"
compile
was_hit
cmp a.o first.o
compile_c
was_hit
equal "$(counter 'remote errors')" 0

# usage: survives REGEX
survives() {
  new_machine
  echo "int edit$((++edits));" >a.c
  compile_c
  defines edit$edits
  has why "$1"
  lacks why s3cret
}
edits=0

# It refuses.
AWS_SECRET_ACCESS_KEY=s3cret-wrong survives 'warning: .*SignatureDoesNotMatch.*check AWS_SECRET_ACCESS_KEY'
AWS_ACCESS_KEY_ID=nobody survives 'warning: .*check AWS_ACCESS_KEY_ID'
AWS_ACCESS_KEY_ID='' AWS_SECRET_ACCESS_KEY='' survives 'warning: not uploading .*AccessDenied'
GPUCC_REMOTE_CACHE=s3://missing survives 'warning: .*create the bucket'

# It is full, but what it holds still hits.
s3_put 'minio/admin/v3/set-bucket-quota?bucket=team' '{"quota": 1, "size": 1, "quotatype": "hard"}'
survives 'warning: not uploading .*it is full'
compile
was_hit

# It is slower than any timeout. The compile ends all the same, and the uploads follow later.
s3_put other ''
export GPUCC_REMOTE_CACHE=s3://other
new_machine
kill -STOP "$minio_pid"
GPUCC_REMOTE_CACHE_WAIT=0.25 gpucc --gpucc-remote-cache-timeout=3600 --gpucc-explain=1 -c a.c 2>why
was_miss 'remote cache: no answer yet'
kill -CONT "$minio_pid"
new_machine
compile_c
was_hit

# It is gone.
kill -KILL "$minio_pid"
wait "$minio_pid" 2>/dev/null || true
survives 'warning: not using the remote cache s3://other .*connect'
