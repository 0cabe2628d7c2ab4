#!/usr/bin/env bash
# Response files nest, quote as gcc's do, may come from Windows, and hold options and inputs alike.
# shellcheck source=tests/e2e/lib/driver.sh
source "$(dirname "$0")/../lib/driver.sh"

cat >a.cu <<'END'
static_assert(CRLF == 1 && BOM == 2 && WIDE == 3 && sizeof TEXT == 4);
__global__ void k() {}
END
printf -- '-DCRLF=1\r\n--cuda-gpu-arch=sm_86\r\n@bom.rsp\r\n' >crlf.rsp
printf '\xef\xbb\xbf-DBOM=2 @wide.rsp' >bom.rsp
printf -- '-DWIDE=3\r\n' | iconv -t UTF-16 >wide.rsp
touch empty.rsp
cat >outer.rsp <<'END'
@crlf.rsp @empty.rsp @empty.rsp
'-DTEXT="a b"' -c a.cu -o "an object.o"
END
quietly gpucc @outer.rsp

printf '\xef\xbb\xbf-c\r\nm.cc\r\n' >host.rsp
quietly gpucc @host.rsp
printf '%s\n' m.o 'an\ object.o' -o app >link.rsp
quietly gpucc @link.rsp
./app
equal "$(sass_targets app)" sm_86

like_gcc -c @missing.rsp
