#!/usr/bin/env bash
# CPack's .deb installs under /usr, declares what it needs, and works.
# shellcheck source=tests/e2e/lib/install.sh
source "$(dirname "$0")/../lib/install.sh"

needs_program dpkg-shlibdeps
needs_program file
package DEB
dpkg-deb --field packages/gpucc_*.deb >control
has control '^Package: gpucc$'
has control '^Depends: .*g\+\+.*libc6'
dpkg-deb --extract packages/gpucc_*.deb root
equal "$(files root)" usr
works_after_moving root/usr
