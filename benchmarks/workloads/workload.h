// What the workloads share: error handling, device memory, inputs and result checks.
//
// A workload prints one line. It exits with 0 when every result matches its CPU reference, with 1
// when one does not or a CUDA call fails, and with 77 when there is no GPU.

#ifndef GPUCC_BENCHMARKS_WORKLOADS_WORKLOAD_H_
#define GPUCC_BENCHMARKS_WORKLOADS_WORKLOAD_H_

#include <cuda_runtime.h>

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <utility>
#include <vector>

#define CUDA_CHECK(call) ::workload::ExitOnError((call), __FILE__, __LINE__)

namespace workload {

inline void ExitOnError(cudaError_t error, const char* file, int line) {
  if (error == cudaSuccess) return;
  std::printf("%s:%d: FAILED: %s\n", file, line, cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

inline void ExitUnlessGpuPresent(const char* name) {
  constexpr int kSkipped = 77;
  int devices = 0;
  const cudaError_t error = cudaGetDeviceCount(&devices);
  if (error == cudaErrorNoDevice || error == cudaErrorInsufficientDriver ||
      error == cudaErrorStubLibrary) {
    std::printf("%s: skipped, no GPU is available (%s)\n", name, cudaGetErrorString(error));
    std::exit(kSkipped);
  }
  CUDA_CHECK(error);
}

constexpr int CeilDiv(int a, int b) { return (a + b - 1) / b; }

// An array in device memory.
template <typename T>
class DeviceBuffer {
 public:
  // Holds `size` elements of zero bytes.
  explicit DeviceBuffer(size_t size) : size_(size) {
    CUDA_CHECK(cudaMalloc(&data_, bytes()));
    CUDA_CHECK(cudaMemset(data_, 0, bytes()));
  }
  explicit DeviceBuffer(const std::vector<T>& host) : DeviceBuffer(host.size()) {
    CUDA_CHECK(cudaMemcpy(data_, host.data(), bytes(), cudaMemcpyHostToDevice));
  }
  DeviceBuffer(const DeviceBuffer&) = delete;
  DeviceBuffer& operator=(const DeviceBuffer&) = delete;
  ~DeviceBuffer() { cudaFree(data_); }

  T* get() const { return data_; }

  // Waits for the kernels launched so far, and exits if one of them failed.
  std::vector<T> ToHost() const {
    CUDA_CHECK(cudaGetLastError());
    std::vector<T> host(size_);
    CUDA_CHECK(cudaMemcpy(host.data(), data_, bytes(), cudaMemcpyDeviceToHost));
    return host;
  }

 private:
  size_t bytes() const { return size_ * sizeof(T); }

  T* data_ = nullptr;
  size_t size_;
};

// A repeatable source of inputs.
class Random {
 public:
  template <typename T = float>
  std::vector<T> Reals(size_t size, float low, float high) {
    return Draw<T>(size, std::uniform_real_distribution<float>(low, high));
  }

  // Whole numbers from `low` to `high`, both included.
  template <typename T = int>
  std::vector<T> Integers(size_t size, int low, int high) {
    return Draw<T>(size, std::uniform_int_distribution<int>(low, high));
  }

 private:
  template <typename T, typename Distribution>
  std::vector<T> Draw(size_t size, Distribution distribution) {
    std::vector<T> values(size);
    for (T& value : values) value = static_cast<T>(distribution(engine_));
    return values;
  }

  std::mt19937 engine_;
};

// Compares results with references, and remembers the first difference.
class Checker {
 public:
  explicit Checker(std::string name) : name_(std::move(name)) {}

  // Each element may differ by `tolerance * (1 + |wanted|)`. NaN never matches.
  template <typename Got, typename Want>
  void Expect(const std::string& what, const std::vector<Got>& got, const std::vector<Want>& want,
              double tolerance = 0) {
    ++checks_;
    if (got.size() != want.size()) {
      Fail(what + " has " + std::to_string(got.size()) + " elements, expected " +
           std::to_string(want.size()));
      return;
    }
    for (size_t i = 0; i < got.size(); ++i) {
      const double actual = static_cast<double>(got[i]);
      const double wanted = static_cast<double>(want[i]);
      if (std::abs(actual - wanted) <= tolerance * (1 + std::abs(wanted))) continue;
      Fail(what + "[" + std::to_string(i) + "] is " + std::to_string(actual) + ", expected " +
           std::to_string(wanted));
      return;
    }
  }

  // Prints the verdict and returns the program's exit status.
  int Finish() const {
    if (failures_ == 0) {
      std::printf("%s: ok, %d results match the CPU\n", name_.c_str(), checks_);
      return EXIT_SUCCESS;
    }
    std::printf("%s: FAILED %d of %d checks; first: %s\n", name_.c_str(), failures_, checks_,
                first_failure_.c_str());
    return EXIT_FAILURE;
  }

 private:
  void Fail(std::string message) {
    if (failures_++ == 0) first_failure_ = std::move(message);
  }

  std::string name_;
  std::string first_failure_;
  int checks_ = 0;
  int failures_ = 0;
};

}  // namespace workload

#endif  // GPUCC_BENCHMARKS_WORKLOADS_WORKLOAD_H_
