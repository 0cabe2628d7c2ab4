# Builds gpucc against glibc 2.28, with the compiler and the libraries of the conda-forge
# environment that `tools/install package` makes. Nothing comes from the machine's own folders.

set(prefix "$ENV{GPUCC_DEV_DIR}/package")
set(tool_prefix "${prefix}/bin/${CMAKE_HOST_SYSTEM_PROCESSOR}-conda-linux-gnu-")

set(CMAKE_C_COMPILER "${tool_prefix}gcc")
set(CMAKE_CXX_COMPILER "${tool_prefix}g++")
set(CMAKE_PREFIX_PATH "${prefix}")
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
set(ENV{PKG_CONFIG_LIBDIR} "${prefix}/lib/pkgconfig")
set(GPUCC_LLVM_CONFIG "${prefix}/bin/llvm-config" CACHE FILEPATH "llvm-config")

# conda-forge's gcc makes all that it links look for libraries in the environment, where they will
# not be on a user's machine. builtin.specs holds gcc's own rules, without that addition.
set(CMAKE_EXE_LINKER_FLAGS_INIT -specs=builtin.specs)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -specs=builtin.specs)
