// The core of a small tensor library: a few kernel templates, each instantiated for every element
// type, operation and launch shape, and chosen at run time.

#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "workload.h"

namespace tensor {

using workload::CeilDiv;

struct Add {
  static constexpr const char* kName = "add";
  template <typename T>
  __host__ __device__ T operator()(T a, T b) const {
    return a + b;
  }
};

struct Multiply {
  static constexpr const char* kName = "multiply";
  template <typename T>
  __host__ __device__ T operator()(T a, T b) const {
    return a * b;
  }
};

struct Divide {
  static constexpr const char* kName = "divide";
  template <typename T>
  __host__ __device__ T operator()(T a, T b) const {
    return b == T{0} ? T{0} : a / b;
  }
};

struct Minimum {
  static constexpr const char* kName = "minimum";
  template <typename T>
  __host__ __device__ T operator()(T a, T b) const {
    return b < a ? b : a;
  }
};

struct Maximum {
  static constexpr const char* kName = "maximum";
  template <typename T>
  __host__ __device__ T operator()(T a, T b) const {
    return a < b ? b : a;
  }
};

struct SquaredDifference {
  static constexpr const char* kName = "squared difference";
  template <typename T>
  __host__ __device__ T operator()(T a, T b) const {
    return (a - b) * (a - b);
  }
};

// Elements that are loaded and stored together.
template <typename T, int kWidth>
struct alignas(sizeof(T) * kWidth) Pack {
  T lanes[kWidth];
};

template <typename T, int kWidth, typename Op>
__global__ void ElementwiseKernel(const T* a, const T* b, T* out, int packs, Op op) {
  using Packed = Pack<T, kWidth>;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < packs; i += gridDim.x * blockDim.x) {
    const Packed left = reinterpret_cast<const Packed*>(a)[i];
    const Packed right = reinterpret_cast<const Packed*>(b)[i];
    Packed result;
#pragma unroll
    for (int lane = 0; lane < kWidth; ++lane) {
      result.lanes[lane] = op(left.lanes[lane], right.lanes[lane]);
    }
    reinterpret_cast<Packed*>(out)[i] = result;
  }
}

// One block for each row, which must have at least kThreads elements.
template <typename T, int kThreads, typename Op>
__global__ void __launch_bounds__(kThreads)
    ReduceRowsKernel(const T* in, T* out, int width, Op op) {
  __shared__ T partial[kThreads];
  const int thread = threadIdx.x;
  in += blockIdx.x * width;
  T value = in[thread];
  for (int i = thread + kThreads; i < width; i += kThreads) value = op(value, in[i]);
  partial[thread] = value;
#pragma unroll
  for (int half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (thread < half) partial[thread] = op(partial[thread], partial[thread + half]);
  }
  if (thread == 0) out[blockIdx.x] = partial[0];
}

constexpr int kSide = 16;  // A MatMulKernel block is kSide x kSide threads.

// c = a * b for square matrices. Each thread keeps kPatch x kPatch results in registers.
template <typename T, int kPatch>
__global__ void __launch_bounds__(kSide* kSide) MatMulKernel(const T* a, const T* b, T* c, int n) {
  constexpr int kTile = kSide * kPatch;
  __shared__ T a_tile[kTile][kSide];
  __shared__ T b_tile[kSide][kTile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int top = blockIdx.y * kTile;
  const int left = blockIdx.x * kTile;
  T sums[kPatch][kPatch] = {};
  for (int base = 0; base < n; base += kSide) {
#pragma unroll
    for (int p = 0; p < kTile; p += kSide) {
      const int row = top + p + y;
      const int col = left + p + x;
      a_tile[p + y][x] = row < n && base + x < n ? a[row * n + base + x] : T{0};
      b_tile[y][p + x] = col < n && base + y < n ? b[(base + y) * n + col] : T{0};
    }
    __syncthreads();
#pragma unroll 4
    for (int k = 0; k < kSide; ++k) {
#pragma unroll
      for (int p = 0; p < kPatch * kPatch; ++p) {
        const int i = p / kPatch;
        const int j = p % kPatch;
        sums[i][j] += a_tile[i * kSide + y][k] * b_tile[k][j * kSide + x];
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int p = 0; p < kPatch * kPatch; ++p) {
    const int row = top + p / kPatch * kSide + y;
    const int col = left + p % kPatch * kSide + x;
    if (row < n && col < n) c[row * n + col] = sums[p / kPatch][p % kPatch];
  }
}

// Calls `launch` with the first of the candidates that `suits`, as a compile-time constant. The
// last candidate is the fallback.
template <int kFirst, int... kRest, typename Suits, typename Launch>
void Dispatch(Suits suits, Launch launch) {
  if constexpr (sizeof...(kRest) > 0) {
    if (!suits(kFirst)) return Dispatch<kRest...>(suits, launch);
  }
  launch(std::integral_constant<int, kFirst>());
}

// The arrays must be aligned as cudaMalloc aligns them.
template <typename T, typename Op>
void Elementwise(const T* a, const T* b, T* out, int size, Op op) {
  const auto suits = [=](int width) { return size % width == 0; };
  Dispatch<4, 2, 1>(suits, [=](auto width) {
    constexpr int kWidth = decltype(width)::value;
    const int packs = size / kWidth;
    ElementwiseKernel<T, kWidth><<<CeilDiv(packs, 1024), 256>>>(a, b, out, packs, op);
  });
}

template <typename T, typename Op>
void ReduceRows(const T* in, T* out, int rows, int width, Op op) {
  const auto suits = [=](int threads) { return threads <= width; };
  Dispatch<512, 128, 32, 1>(suits, [=](auto threads) {
    constexpr int kThreads = decltype(threads)::value;
    ReduceRowsKernel<T, kThreads><<<rows, kThreads>>>(in, out, width, op);
  });
}

template <typename T>
void MatMul(const T* a, const T* b, T* c, int n) {
  const auto suits = [=](int patch) { return n >= 2 * kSide * patch; };
  Dispatch<4, 2, 1>(suits, [=](auto patch) {
    constexpr int kPatch = decltype(patch)::value;
    const int blocks = CeilDiv(n, kSide * kPatch);
    MatMulKernel<T, kPatch><<<dim3(blocks, blocks), dim3(kSide, kSide)>>>(a, b, c, n);
  });
}

}  // namespace tensor

namespace {

using workload::Checker;
using workload::DeviceBuffer;
using workload::Random;

// Runs every instance for one element type. The inputs are small whole numbers, so sums are exact
// in any order.
template <typename T>
class TypeCheck {
 public:
  TypeCheck(const char* type, Checker& checker) : type_(type), checker_(checker) {}

  void Run() {
    using namespace tensor;
    for (int size : {5000, 5002, 5003}) {
      CheckElementwise<Add>(size);
      CheckElementwise<Multiply>(size);
      CheckElementwise<Divide>(size);
      CheckElementwise<Minimum>(size);
      CheckElementwise<Maximum>(size);
      CheckElementwise<SquaredDifference>(size);
    }
    for (int width : {7, 50, 300, 1500}) {
      CheckReduceRows<Add>(width);
      CheckReduceRows<Minimum>(width);
      CheckReduceRows<Maximum>(width);
    }
    for (int n : {30, 70, 150}) CheckMatMul(n);
  }

 private:
  std::vector<T> Input(int size) { return random_.Integers<T>(size, -100, 100); }

  template <typename Op>
  void CheckElementwise(int size) {
    const std::vector<T> a = Input(size), b = Input(size);
    DeviceBuffer<T> device_a(a), device_b(b), out(size);
    tensor::Elementwise(device_a.get(), device_b.get(), out.get(), size, Op());

    std::vector<T> want(size);
    for (int i = 0; i < size; ++i) want[i] = Op()(a[i], b[i]);
    checker_.Expect(type_ + " " + Op::kName, out.ToHost(), want, 1e-6);
  }

  template <typename Op>
  void CheckReduceRows(int width) {
    const int rows = 37;
    const std::vector<T> in = Input(rows * width);
    DeviceBuffer<T> device_in(in), out(rows);
    tensor::ReduceRows(device_in.get(), out.get(), rows, width, Op());

    std::vector<T> want(rows);
    for (int i = 0; i < rows * width; ++i) {
      want[i / width] = i % width == 0 ? in[i] : Op()(want[i / width], in[i]);
    }
    checker_.Expect(type_ + " row " + Op::kName, out.ToHost(), want);
  }

  void CheckMatMul(int n) {
    const std::vector<T> a = Input(n * n), b = Input(n * n);
    DeviceBuffer<T> device_a(a), device_b(b), c(n * n);
    tensor::MatMul(device_a.get(), device_b.get(), c.get(), n);

    std::vector<T> want(n * n);
    for (int i = 0; i < n * n; ++i) {
      for (int k = 0; k < n; ++k) want[i] += a[i / n * n + k] * b[k * n + i % n];
    }
    checker_.Expect(type_ + " matmul", c.ToHost(), want);
  }

  std::string type_;
  Checker& checker_;
  Random random_;
};

}  // namespace

int main() {
  workload::ExitUnlessGpuPresent("templates");
  Checker checker("templates");
  TypeCheck<float>("float", checker).Run();
  TypeCheck<double>("double", checker).Run();
  TypeCheck<std::int32_t>("int32", checker).Run();
  TypeCheck<std::int64_t>("int64", checker).Run();
  return checker.Finish();
}
