# Builds the packages for both processors, and compiles CUDA with each wheel. For a tag such as
# v0.1.0 it then attaches them to a draft release. It uploads nothing to a package index.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - processor: x86_64
            runner: ubuntu-24.04
          - processor: aarch64
            runner: ubuntu-24.04-arm
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the project's version
        if: github.ref_type == 'tag'
        run: grep -F "project(gpucc VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - name: Build the packages
        run: |
          tools/package --conda
          # The processors' conda packages have one name, and a release has no folders.
          for package in dist/conda/linux-*/*.conda; do
            cp "$package" "dist/$(basename "$package" .conda)-$(uname -m).conda"
          done
          rm -r dist/conda
      - name: Compile CUDA with the wheel
        run: |
          python3 -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install "$(echo dist/*.whl)[cuda]"
          "$RUNNER_TEMP/venv/bin/gpucc" --cuda-gpu-arch=sm_90 examples/hello/hello.cu -o "$RUNNER_TEMP/hello"
          "$RUNNER_TEMP/venv/bin/gpucc" inspect "$RUNNER_TEMP/hello" | grep sm_90
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.processor }}
          path: dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum gpucc* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes gpucc* SHA256SUMS
