#!/usr/bin/env bash
# report --html writes a page that a real browser shows right, with nothing else loaded.
# Set SCREENSHOTS to a folder to get pictures of the pages.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

needs_program python3
needs_program chromium

echo '#define N 1' >common.h
for name in a b same; do echo "int $name(void) { return N; }" >$name.c; done
printf '__global__ void k(int* p) { *p = 1; }\nint host() { return 1; }\n' >k.cu
build() {
  gpucc -include common.h -c a.c
  gpucc -include common.h -c b.c
  gpucc -DN=1 -c same.c
  cu -c k.cu
}
build
export GPUCC_TRACE=$PWD/real/
echo '#define N 2' >common.h
sed -i 's/return 1/return 2/' k.cu
build
gpucc -c m.cc --gpucc-cache=0
cp k.cu whole.cu
gpucc-nvcc -arch=sm_80 --keep -ptx whole.cu
gpucc a.o m.o -o app
gpucc report real >text
gpucc report real --html=real.html | diff text -

export GPUCC_TRACE=$PWD/names/
mkdir 'x<'
for name in 'x</script><img src=x onerror=alert(1)>' '<!--<script>' $'"q\' &amp; \\ @DATA@' \
  $'bad\xff\xfe' $'two\nlines' __proto__; do
  cp same.c "$name.c"
  gpucc -DN=1 -c "$name.c" -o out.o
  echo 'int more;' >>"$name.c"
  gpucc -DN=1 -c "$name.c" -o out.o
done
gpucc report names --html=names.html >/dev/null

HOME=$test_dir python3 -B "$repo_dir/tests/e2e/builds/report_page.py"
