#!/usr/bin/env bash
# CPack's .tar.gz works wherever it is unpacked.
# shellcheck source=tests/e2e/lib/install.sh
source "$(dirname "$0")/../lib/install.sh"

package TGZ
mkdir unpacked
tar -xzf packages/gpucc-*.tar.gz -C unpacked
works_after_moving unpacked/gpucc-*
