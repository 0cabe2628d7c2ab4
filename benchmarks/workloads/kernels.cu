// Plain numerical kernels that need only the CUDA runtime: dense and sparse linear algebra, an
// image filter, a histogram, option pricing and gravity.

#include <algorithm>
#include <cmath>
#include <vector>

#include "workload.h"

using workload::CeilDiv;
using workload::Checker;
using workload::DeviceBuffer;
using workload::Random;

constexpr int kBlock = 256;
constexpr int kWarp = 32;
constexpr int kTile = 16;
constexpr int kRadius = 2;
constexpr int kTaps = 2 * kRadius + 1;
constexpr int kBins = 256;
constexpr float kSoftening = 0.05f;

__constant__ float filter_taps[kTaps * kTaps];

// c (m x n) = a (m x k) * b (k x n), all row-major.
__global__ void MatMul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[kTile][kTile];
  __shared__ float b_tile[kTile][kTile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * kTile + y;
  const int col = blockIdx.x * kTile + x;
  float sum = 0.0f;
  for (int base = 0; base < k; base += kTile) {
    a_tile[y][x] = row < m && base + x < k ? a[row * k + base + x] : 0.0f;
    b_tile[y][x] = col < n && base + y < k ? b[(base + y) * n + col] : 0.0f;
    __syncthreads();
#pragma unroll
    for (int i = 0; i < kTile; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();
  }
  if (row < m && col < n) c[row * n + col] = sum;
}

// y = A * x for a matrix in compressed sparse rows, with one warp for each row.
__global__ void SparseMatVec(const int* row_starts, const int* columns, const float* values,
                             const float* x, float* y, int rows) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / kWarp;
  const int lane = threadIdx.x % kWarp;
  if (row >= rows) return;
  float sum = 0.0f;
  for (int i = row_starts[row] + lane; i < row_starts[row + 1]; i += kWarp) {
    sum += values[i] * x[columns[i]];
  }
  for (int offset = kWarp / 2; offset > 0; offset /= 2) {
    sum += __shfl_down_sync(0xffffffffu, sum, offset);
  }
  if (lane == 0) y[row] = sum;
}

// Applies filter_taps to an image whose edge pixels repeat outwards.
__global__ void Filter(const float* in, float* out, int width, int height) {
  constexpr int kSide = kTile + 2 * kRadius;
  __shared__ float patch[kSide][kSide];
  const int left = blockIdx.x * kTile;
  const int top = blockIdx.y * kTile;
  for (int i = threadIdx.y * kTile + threadIdx.x; i < kSide * kSide; i += kTile * kTile) {
    const int x = min(max(left + i % kSide - kRadius, 0), width - 1);
    const int y = min(max(top + i / kSide - kRadius, 0), height - 1);
    patch[i / kSide][i % kSide] = in[y * width + x];
  }
  __syncthreads();
  const int x = left + threadIdx.x;
  const int y = top + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = 0.0f;
#pragma unroll
  for (int tap = 0; tap < kTaps * kTaps; ++tap) {
    sum += filter_taps[tap] * patch[threadIdx.y + tap / kTaps][threadIdx.x + tap % kTaps];
  }
  out[y * width + x] = sum;
}

__global__ void Histogram(const unsigned char* bytes, int size, unsigned* bins) {
  __shared__ unsigned local[kBins];
  for (int i = threadIdx.x; i < kBins; i += blockDim.x) local[i] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x) {
    atomicAdd(&local[bytes[i]], 1u);
  }
  __syncthreads();
  for (int i = threadIdx.x; i < kBins; i += blockDim.x) atomicAdd(&bins[i], local[i]);
}

// The Black-Scholes price of a European call.
__global__ void PriceCalls(const double* spot, const double* strike, const double* years,
                           double rate, double volatility, double* price, int size) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= size) return;
  const double spread = volatility * sqrt(years[i]);
  const double d1 = (log(spot[i] / strike[i]) + rate * years[i]) / spread + 0.5 * spread;
  price[i] = spot[i] * normcdf(d1) - strike[i] * exp(-rate * years[i]) * normcdf(d1 - spread);
}

// The acceleration of each body (x, y, z, mass), three values for each.
__global__ void Gravity(const float4* bodies, float* acceleration, int size) {
  __shared__ float4 others[kBlock];
  const int i = blockIdx.x * kBlock + threadIdx.x;
  const float4 self = bodies[min(i, size - 1)];
  float3 total = make_float3(0.0f, 0.0f, 0.0f);
  for (int base = 0; base < size; base += kBlock) {
    const int j = base + threadIdx.x;
    others[threadIdx.x] = j < size ? bodies[j] : make_float4(0.0f, 0.0f, 0.0f, 0.0f);
    __syncthreads();
#pragma unroll 8
    for (int n = 0; n < kBlock; ++n) {
      const float3 d =
          make_float3(others[n].x - self.x, others[n].y - self.y, others[n].z - self.z);
      const float inverse = rsqrtf(d.x * d.x + d.y * d.y + d.z * d.z + kSoftening);
      const float pull = others[n].w * inverse * inverse * inverse;
      total = make_float3(total.x + pull * d.x, total.y + pull * d.y, total.z + pull * d.z);
    }
    __syncthreads();
  }
  if (i >= size) return;
  acceleration[3 * i] = total.x;
  acceleration[3 * i + 1] = total.y;
  acceleration[3 * i + 2] = total.z;
}

static void CheckMatMul(Random& random, Checker& checker) {
  const int m = 150, n = 90, k = 203;
  const auto a = random.Reals(m * k, -1, 1);
  const auto b = random.Reals(k * n, -1, 1);
  DeviceBuffer<float> device_a(a), device_b(b), c(m * n);
  MatMul<<<dim3(CeilDiv(n, kTile), CeilDiv(m, kTile)), dim3(kTile, kTile)>>>(
      device_a.get(), device_b.get(), c.get(), m, n, k);

  std::vector<double> want(m * n);
  for (int i = 0; i < m * n; ++i) {
    for (int j = 0; j < k; ++j) want[i] += double{a[i / n * k + j]} * b[j * n + i % n];
  }
  checker.Expect("matmul", c.ToHost(), want, 1e-4);
}

static void CheckSparseMatVec(Random& random, Checker& checker) {
  const int rows = 1001, cols = 700;
  std::vector<int> starts = {0};
  for (int length : random.Integers(rows, 0, 80)) starts.push_back(starts.back() + length);
  const auto columns = random.Integers(starts.back(), 0, cols - 1);
  const auto values = random.Reals(starts.back(), -1, 1);
  const auto x = random.Reals(cols, -1, 1);
  DeviceBuffer<int> device_starts(starts), device_columns(columns);
  DeviceBuffer<float> device_values(values), device_x(x), y(rows);
  SparseMatVec<<<CeilDiv(rows * kWarp, kBlock), kBlock>>>(device_starts.get(), device_columns.get(),
                                                          device_values.get(), device_x.get(),
                                                          y.get(), rows);

  std::vector<double> want(rows);
  for (int row = 0; row < rows; ++row) {
    for (int i = starts[row]; i < starts[row + 1]; ++i) want[row] += values[i] * x[columns[i]];
  }
  checker.Expect("sparse matvec", y.ToHost(), want, 1e-4);
}

static void CheckFilter(Random& random, Checker& checker) {
  const int width = 301, height = 123;
  const auto image = random.Reals(width * height, 0, 1);
  const auto taps = random.Reals(kTaps * kTaps, -1, 1);
  CUDA_CHECK(cudaMemcpyToSymbol(filter_taps, taps.data(), taps.size() * sizeof(float)));
  DeviceBuffer<float> in(image), out(image.size());
  Filter<<<dim3(CeilDiv(width, kTile), CeilDiv(height, kTile)), dim3(kTile, kTile)>>>(
      in.get(), out.get(), width, height);

  std::vector<double> want(image.size());
  for (int i = 0; i < width * height; ++i) {
    for (int tap = 0; tap < kTaps * kTaps; ++tap) {
      const int x = std::clamp(i % width + tap % kTaps - kRadius, 0, width - 1);
      const int y = std::clamp(i / width + tap / kTaps - kRadius, 0, height - 1);
      want[i] += taps[tap] * image[y * width + x];
    }
  }
  checker.Expect("filter", out.ToHost(), want, 1e-4);
}

static void CheckHistogram(Random& random, Checker& checker) {
  const int size = 1000003;
  const auto bytes = random.Integers<unsigned char>(size, 0, kBins - 1);
  DeviceBuffer<unsigned char> device_bytes(bytes);
  DeviceBuffer<unsigned> bins(kBins);
  Histogram<<<64, kBlock>>>(device_bytes.get(), size, bins.get());

  std::vector<unsigned> want(kBins);
  for (unsigned char byte : bytes) ++want[byte];
  checker.Expect("histogram", bins.ToHost(), want);
}

static void CheckPriceCalls(Random& random, Checker& checker) {
  const int size = 10000;
  const double rate = 0.03, volatility = 0.25;
  const auto spot = random.Reals<double>(size, 20, 80);
  const auto strike = random.Reals<double>(size, 20, 80);
  const auto years = random.Reals<double>(size, 0.25f, 5);
  DeviceBuffer<double> device_spot(spot), device_strike(strike), device_years(years), price(size);
  PriceCalls<<<CeilDiv(size, kBlock), kBlock>>>(device_spot.get(), device_strike.get(),
                                                device_years.get(), rate, volatility, price.get(),
                                                size);

  const auto normal = [](double x) { return 0.5 * std::erfc(-x / std::sqrt(2.0)); };
  std::vector<double> want(size);
  for (int i = 0; i < size; ++i) {
    const double discounted = strike[i] * std::exp(-rate * years[i]);
    const double spread = volatility * std::sqrt(years[i]);
    const double centre = std::log(spot[i] / discounted) / spread;
    want[i] = spot[i] * normal(centre + spread / 2) - discounted * normal(centre - spread / 2);
  }
  checker.Expect("call prices", price.ToHost(), want, 1e-9);
}

static void CheckGravity(Random& random, Checker& checker) {
  const int size = 1000;
  const auto position = random.Reals(3 * size, -1, 1);
  const auto mass = random.Reals(size, 0.001f, 0.01f);
  std::vector<float4> bodies(size);
  for (int i = 0; i < size; ++i) {
    bodies[i] = make_float4(position[3 * i], position[3 * i + 1], position[3 * i + 2], mass[i]);
  }
  DeviceBuffer<float4> device_bodies(bodies);
  DeviceBuffer<float> acceleration(3 * size);
  Gravity<<<CeilDiv(size, kBlock), kBlock>>>(device_bodies.get(), acceleration.get(), size);

  std::vector<double> want(3 * size);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < size; ++j) {
      double d[3];
      for (int axis = 0; axis < 3; ++axis)
        d[axis] = position[3 * j + axis] - position[3 * i + axis];
      const double squared = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + kSoftening;
      const double pull = mass[j] * std::pow(squared, -1.5);
      for (int axis = 0; axis < 3; ++axis) want[3 * i + axis] += pull * d[axis];
    }
  }
  checker.Expect("gravity", acceleration.ToHost(), want, 1e-4);
}

int main() {
  workload::ExitUnlessGpuPresent("kernels");
  Random random;
  Checker checker("kernels");
  CheckMatMul(random, checker);
  CheckSparseMatVec(random, checker);
  CheckFilter(random, checker);
  CheckHistogram(random, checker);
  CheckPriceCalls(random, checker);
  CheckGravity(random, checker);
  return checker.Finish();
}
