#!/usr/bin/env bash
# A CMake project builds on a second kind of server, with two workers, of which one then dies.
# GPUCC_TEST_CMAKE_PROJECT names another project than the one here.
# shellcheck source=tests/e2e/lib/cluster.sh
source "$(dirname "$0")/../lib/cluster.sh"

needs_installed buildgrid
needs_program cmake
needs_program ninja
port=$(free_port)
sed "s,PORT,$port,; s,FOLDER,$server_dir," "$repo_dir/tests/e2e/cluster/buildgrid.yml" >"$server_dir/grid.yml"
"$dev_dir/buildgrid/bin/python" - "$server_dir" <<'END'
import sys, sqlalchemy
from buildgrid.server.sql.models import Base
Base.metadata.create_all(sqlalchemy.create_engine(f"sqlite:///{sys.argv[1]}/grid.db"))
END
serve buildgrid "$port" "$dev_dir/buildgrid/bin/bgd" server start "$server_dir/grid.yml"
export GPUCC_REMOTE_INSTANCE=team/main GPUCC_REMOTE_PLATFORM=pool=cuda
for worker in first second; do
  TMPDIR=$server_dir "$dev_dir/buildgrid/bin/python" "$repo_dir/tests/e2e/cluster/buildgrid_worker.py" \
    $worker "$port" team/main "$buildbox/buildbox-run" "$server_dir" &>"$server_dir/$worker.log" &
  server_pids+=("$!")
done

mkdir project
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(kernels CXX CUDA)
add_executable(app main.cc 1.cu 2.cu)
END
cp m.cc project/main.cc
for n in 1 2; do new_source && mv a.cu project/$n.cu; done
cmake -S "${GPUCC_TEST_CMAKE_PROJECT:-project}" -B build -G Ninja -DCMAKE_CUDA_ARCHITECTURES=80 \
  -DCMAKE_CUDA_COMPILER="$(toolkit_bin)/nvcc" -DCMAKE_{CXX,CUDA}_COMPILER_LAUNCHER="$GPUCC" >/dev/null
objects() { find build -name '*.o' -path '*.dir/*' -exec sha256sum {} + | sort; }

GPUCC_REMOTE_EXECUTOR=none GPUCC_CACHE=0 ninja -C build >/dev/null
objects >local.sums
ninja -C build clean >/dev/null
GPUCC_EXPLAIN=1 ninja -C build -j20 >why
diff local.sums <(objects)
all_ran_remotely
has why 'worker first'
has why 'worker second'

# The server gives a dead worker's step to the other one.
slow_source
compile &
compiling=$!
eventually worker_cicc >/dev/null
for ((pid = $(worker_cicc); $(ps -o ppid= -p $pid) != $$; pid = $(ps -o ppid= -p $pid))); do
  doomed+=("$pid")
done
kill -KILL "$pid" "${doomed[@]}"
wait "$compiling" 2>/dev/null
all_ran_remotely
has_kernel a.o "wave$sources<150>"
