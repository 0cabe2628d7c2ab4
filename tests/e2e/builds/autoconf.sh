#!/usr/bin/env bash
# autoconf learns the same about gpucc as about gcc, and finds the CUDA runtime besides.
# shellcheck source=tests/e2e/lib/builds.sh
source "$(dirname "$0")/../lib/builds.sh"

needs_program autoconf
cat >configure.ac <<'END'
AC_INIT([sample], [1])
AC_CONFIG_HEADERS([config.h])
AC_PROG_CC
AC_PROG_CXX
AC_OPENMP
AC_CHECK_HEADERS([no_such.h])
AC_CHECK_FUNCS([strdup no_such])
AC_SEARCH_LIBS([cbrt], [m])
AC_CHECK_SIZEOF([long])
AS_IF([test "$CC" = gpucc], [AC_CHECK_HEADER([cuda_runtime_api.h]) AC_CHECK_FUNC([cudaMalloc])])
AC_CONFIG_FILES([found])
AC_OUTPUT
END
echo '@CFLAGS@ @CXXFLAGS@ @OPENMP_CFLAGS@ @LIBS@ @OBJEXT@' >found.in
autoconf
autoheader

configure ./configure CC=gcc CXX=g++
cat found config.h >expected
has expected '^-g -O2 -g -O2 -fopenmp -lm'
configure ./configure CC=gpucc CXX=gpucc
cat found config.h | diff expected -
has log 'cuda_runtime_api.h\.\.\. yes'
has log 'cudaMalloc\.\.\. yes'
