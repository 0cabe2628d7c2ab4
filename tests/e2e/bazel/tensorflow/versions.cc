#include <cudnn_version.h>

#include <cstdio>

#include "third_party/gpus/cudnn/cudnn.h"

int main() { printf("%d %d", CUDNN_MAJOR, cudnnGetVersion()); }
