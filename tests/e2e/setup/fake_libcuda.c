// Stands in for NVIDIA's driver. FAKE_DRIVER is "VERSION ERROR ARCH...", as in "13000 0 90 86".

#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

static int version, error, count, archs[2];

static void Load(void) {
  count = sscanf(getenv("FAKE_DRIVER"), "%d %d %d %d", &version, &error, archs, archs + 1) - 2;
}

CUresult cuDriverGetVersion(int* result) {
  Load();
  *result = version;
  return error == CUDA_ERROR_STUB_LIBRARY ? CUDA_ERROR_STUB_LIBRARY : CUDA_SUCCESS;
}

CUresult cuInit(unsigned flags) {
  Load();
  if (flags != 0) return CUDA_ERROR_INVALID_VALUE;
  return error == 0 && count == 0 ? CUDA_ERROR_NO_DEVICE : (CUresult)error;
}

CUresult cuDeviceGetCount(int* result) {
  *result = count;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice* device, int index) {
  *device = index;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char* name, int size, CUdevice device) {
  snprintf(name, size, "Fake %d", device);
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  *value = 0;
  if (attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) *value = archs[device] / 10;
  if (attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR) *value = archs[device] % 10;
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult code, const char** name) {
  *name = code == CUDA_SUCCESS ? "CUDA_SUCCESS" : "CUDA_ERROR";
  return CUDA_SUCCESS;
}
