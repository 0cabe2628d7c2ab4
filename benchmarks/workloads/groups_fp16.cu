// Pieces of a transformer layer in half precision, written with cooperative groups.

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "workload.h"

namespace {

namespace cg = cooperative_groups;
using workload::CeilDiv;
using workload::Checker;
using workload::DeviceBuffer;
using workload::Random;

constexpr int kBlock = 256;
constexpr int kWarp = 32;
constexpr int kWarps = kBlock / kWarp;
constexpr int kRows = 101;
constexpr int kWidth = 768;
constexpr float kEpsilon = 1e-5f;

// Rounding a result to half precision changes it by up to 2^-11 of its size.
constexpr double kTolerance = 2e-3;

// Gives every thread the sum of `value` over the block.
__device__ float BlockSum(const cg::thread_block& block, float value) {
  __shared__ float partial[kWarps];
  const auto warp = cg::tiled_partition<kWarp>(block);
  value = cg::reduce(warp, value, cg::plus<float>());
  if (warp.thread_rank() == 0) partial[warp.meta_group_rank()] = value;
  block.sync();
  value = warp.thread_rank() < kWarps ? partial[warp.thread_rank()] : 0.0f;
  block.sync();
  return cg::reduce(warp, value, cg::plus<float>());
}

// One block for each row, and two elements at a time.
__global__ void LayerNorm(const __half2* in, const __half2* gain, const __half2* bias, __half2* out,
                          int pairs) {
  const cg::thread_block block = cg::this_thread_block();
  in += blockIdx.x * pairs;
  out += blockIdx.x * pairs;

  float sum = 0.0f;
  for (int i = block.thread_rank(); i < pairs; i += kBlock) {
    const float2 x = __half22float2(in[i]);
    sum += x.x + x.y;
  }
  const float mean = BlockSum(block, sum) / (2 * pairs);

  float squares = 0.0f;
  for (int i = block.thread_rank(); i < pairs; i += kBlock) {
    const float2 x = __half22float2(in[i]);
    squares += (x.x - mean) * (x.x - mean) + (x.y - mean) * (x.y - mean);
  }
  const float scale = rsqrtf(BlockSum(block, squares) / (2 * pairs) + kEpsilon);

  for (int i = block.thread_rank(); i < pairs; i += kBlock) {
    const float2 x = __half22float2(in[i]);
    const __half2 normal = __floats2half2_rn((x.x - mean) * scale, (x.y - mean) * scale);
    out[i] = __hfma2(normal, gain[i], bias[i]);
  }
}

// One tile of threads for each row; short rows suit small tiles.
template <int kTileSize>
__global__ void LogSoftmax(const __half* in, __half* out, int rows, int width) {
  const auto tile = cg::tiled_partition<kTileSize>(cg::this_thread_block());
  const int row = blockIdx.x * tile.meta_group_size() + tile.meta_group_rank();
  if (row >= rows) return;
  in += row * width;
  out += row * width;

  float peak = -INFINITY;
  for (int i = tile.thread_rank(); i < width; i += kTileSize) {
    peak = fmaxf(peak, __half2float(in[i]));
  }
  peak = cg::reduce(tile, peak, cg::greater<float>());

  float total = 0.0f;
  for (int i = tile.thread_rank(); i < width; i += kTileSize) {
    total += __expf(__half2float(in[i]) - peak);
  }
  const float shift = peak + __logf(cg::reduce(tile, total, cg::plus<float>()));
  for (int i = tile.thread_rank(); i < width; i += kTileSize) {
    out[i] = __float2half(__half2float(in[i]) - shift);
  }
}

// out = gelu(weights * x), with one warp for each row and x staged in shared memory.
__global__ void Project(const __half2* weights, const __half2* x, __half* out, int rows) {
  constexpr int kPairs = kWidth / 2;
  __shared__ __half2 staged[kPairs];
  const cg::thread_block block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<kWarp>(block);
  cg::memcpy_async(block, staged, x, sizeof(staged));
  cg::wait(block);

  const int row = blockIdx.x * kWarps + warp.meta_group_rank();
  if (row >= rows) return;
  float dot = 0.0f;
  for (int i = warp.thread_rank(); i < kPairs; i += kWarp) {
    const float2 w = __half22float2(weights[row * kPairs + i]);
    const float2 v = __half22float2(staged[i]);
    dot += w.x * v.x + w.y * v.y;
  }
  dot = cg::reduce(warp, dot, cg::plus<float>());
  if (warp.thread_rank() == 0) out[row] = __float2half(dot * normcdff(dot));
}

// Lists, in any order, the positions of values above `limit`, with one atomic for each warp.
__global__ void FindOutliers(const __half* in, int size, __half limit, int* found, int* count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= size || !__hgt(__habs(in[i]), limit)) return;
  const cg::coalesced_group active = cg::coalesced_threads();
  int first = 0;
  if (active.thread_rank() == 0) first = atomicAdd(count, static_cast<int>(active.size()));
  found[active.shfl(first, 0) + active.thread_rank()] = i;
}

// Scales a whole tensor down to a norm of at most `limit`. Needs a cooperative launch.
__global__ void ClipNorm(__half* values, int size, float limit, float* squares) {
  const cg::grid_group grid = cg::this_grid();
  const cg::thread_block block = cg::this_thread_block();
  float local = 0.0f;
  for (int i = grid.thread_rank(); i < size; i += grid.size()) {
    const float x = __half2float(values[i]);
    local += x * x;
  }
  local = BlockSum(block, local);
  if (block.thread_rank() == 0) atomicAdd(squares, local);
  grid.sync();

  const float scale = fminf(1.0f, limit * rsqrtf(*squares));
  for (int i = grid.thread_rank(); i < size; i += grid.size()) {
    values[i] = __float2half(__half2float(values[i]) * scale);
  }
}

__half2* Pairs(const DeviceBuffer<__half>& buffer) {
  return reinterpret_cast<__half2*>(buffer.get());
}

std::vector<double> Widen(const std::vector<__half>& values) {
  std::vector<double> wide;
  for (__half value : values) wide.push_back(__half2float(value));
  return wide;
}

void CheckLayerNorm(Random& random, Checker& checker) {
  const auto in = random.Reals<__half>(kRows * kWidth, -2, 3);
  const auto gain = random.Reals<__half>(kWidth, 0.5f, 1.5f);
  const auto bias = random.Reals<__half>(kWidth, -1, 1);
  DeviceBuffer<__half> device_in(in), device_gain(gain), device_bias(bias), out(in.size());
  LayerNorm<<<kRows, kBlock>>>(Pairs(device_in), Pairs(device_gain), Pairs(device_bias), Pairs(out),
                               kWidth / 2);

  std::vector<double> want = Widen(in);
  for (int row = 0; row < kRows; ++row) {
    double* x = &want[row * kWidth];
    double mean = 0, variance = 0;
    for (int i = 0; i < kWidth; ++i) mean += x[i] / kWidth;
    for (int i = 0; i < kWidth; ++i) variance += (x[i] - mean) * (x[i] - mean) / kWidth;
    for (int i = 0; i < kWidth; ++i) {
      const double normal = (x[i] - mean) / std::sqrt(variance + kEpsilon);
      x[i] = normal * __half2float(gain[i]) + __half2float(bias[i]);
    }
  }
  checker.Expect("layer norm", Widen(out.ToHost()), want, kTolerance);
}

template <int kTileSize>
void CheckLogSoftmax(Random& random, Checker& checker, int width) {
  const auto in = random.Reals<__half>(kRows * width, -4, 4);
  DeviceBuffer<__half> device_in(in), out(in.size());
  LogSoftmax<kTileSize>
      <<<CeilDiv(kRows, kBlock / kTileSize), kBlock>>>(device_in.get(), out.get(), kRows, width);

  std::vector<double> want = Widen(in);
  for (int row = 0; row < kRows; ++row) {
    double* x = &want[row * width];
    double total = 0;
    for (int i = 0; i < width; ++i) total += std::exp(x[i]);
    for (int i = 0; i < width; ++i) x[i] -= std::log(total);
  }
  checker.Expect("log softmax", Widen(out.ToHost()), want, kTolerance);
}

void CheckProject(Random& random, Checker& checker) {
  const auto weights = random.Reals<__half>(kRows * kWidth, -0.2f, 0.2f);
  const auto x = random.Reals<__half>(kWidth, -1, 1);
  DeviceBuffer<__half> device_weights(weights), device_x(x), out(kRows);
  Project<<<CeilDiv(kRows, kWarps), kBlock>>>(Pairs(device_weights), Pairs(device_x), out.get(),
                                              kRows);

  std::vector<double> want(kRows);
  for (int i = 0; i < kRows * kWidth; ++i) {
    want[i / kWidth] += __half2float(weights[i]) * __half2float(x[i % kWidth]);
  }
  for (double& dot : want) dot *= 0.5 * std::erfc(-dot / std::sqrt(2.0));
  checker.Expect("projection", Widen(out.ToHost()), want, kTolerance);
}

void CheckFindOutliers(Random& random, Checker& checker) {
  const int size = kRows * kWidth;
  const float limit = 3.5f;
  const auto in = random.Reals<__half>(size, -4, 4);
  DeviceBuffer<__half> device_in(in);
  DeviceBuffer<int> found(size), count(1);
  FindOutliers<<<CeilDiv(size, kBlock), kBlock>>>(device_in.get(), size, __float2half(limit),
                                                  found.get(), count.get());
  std::vector<int> got = found.ToHost();
  got.resize(count.ToHost()[0]);
  std::sort(got.begin(), got.end());

  std::vector<int> want;
  for (int i = 0; i < size; ++i) {
    if (std::abs(__half2float(in[i])) > limit) want.push_back(i);
  }
  checker.Expect("outliers", got, want);
}

void CheckClipNorm(Random& random, Checker& checker) {
  int size = kRows * kWidth;
  float limit = 300.0f;
  const auto in = random.Reals<__half>(size, -4, 4);
  DeviceBuffer<__half> values(in);
  DeviceBuffer<float> squares(1);
  int multiprocessors = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  __half* values_pointer = values.get();
  float* squares_pointer = squares.get();
  void* arguments[] = {&values_pointer, &size, &limit, &squares_pointer};
  CUDA_CHECK(cudaLaunchCooperativeKernel(ClipNorm, dim3(multiprocessors), dim3(kBlock), arguments));

  std::vector<double> want = Widen(in);
  double total = 0;
  for (double x : want) total += x * x;
  for (double& x : want) x *= std::min(1.0, limit / std::sqrt(total));
  checker.Expect("clipped norm", Widen(values.ToHost()), want, kTolerance);
}

}  // namespace

int main() {
  workload::ExitUnlessGpuPresent("groups_fp16");
  Random random;
  Checker checker("groups_fp16");
  CheckLayerNorm(random, checker);
  CheckLogSoftmax<8>(random, checker, 50);
  CheckLogSoftmax<32>(random, checker, kWidth);
  CheckProject(random, checker);
  CheckFindOutliers(random, checker);
  CheckClipNorm(random, checker);
  return checker.Finish();
}
