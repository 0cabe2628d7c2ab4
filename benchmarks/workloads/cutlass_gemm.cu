// A two-layer classifier on tensor cores: each layer is a CUTLASS GEMM in half precision with the
// bias and activation fused into its epilogue. Needs CUTLASS's headers, and sm_80 or later.

// CUTLASS's convolution headers, which its GEMM includes, call constexpr host functions from device
// code that is never used here.
#ifdef __NVCC__
#pragma nv_diag_suppress 20013, 20015
#endif

// CUTLASS turns its tensor-core code on by nvcc's version macros, and traps at run time without
// them.
#if defined(__clang__) && !defined(__NVCC__)
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#endif

#include <cutlass/cutlass.h>
#include <cutlass/epilogue/thread/linear_combination.h>
#include <cutlass/epilogue/thread/linear_combination_relu.h>
#include <cutlass/gemm/device/gemm.h>
#include <cutlass/numeric_types.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "workload.h"

namespace classifier {

using Half = cutlass::half_t;
using cutlass::gemm::GemmShape;
using workload::DeviceBuffer;

constexpr int kWarp = 32;

// Activations are row-major. Weights are column-major, so each output's weights lie together.
template <typename Epilogue, typename BlockShape, typename WarpShape>
using LayerGemm =
    cutlass::gemm::device::Gemm<Half, cutlass::layout::RowMajor, Half, cutlass::layout::ColumnMajor,
                                typename Epilogue::ElementOutput, cutlass::layout::RowMajor, float,
                                cutlass::arch::OpClassTensorOp, cutlass::arch::Sm80, BlockShape,
                                WarpShape, GemmShape<16, 8, 16>, Epilogue,
                                cutlass::gemm::threadblock::GemmIdentityThreadblockSwizzle<>,
                                /*Stages=*/3>;

// The epilogues store 16 bytes at a time.
using HiddenGemm =
    LayerGemm<cutlass::epilogue::thread::LinearCombinationRelu<Half, 8, float, float>,
              GemmShape<128, 128, 32>, GemmShape<64, 64, 32>>;
using ScoreGemm = LayerGemm<cutlass::epilogue::thread::LinearCombination<float, 4, float, float>,
                            GemmShape<64, 64, 32>, GemmShape<32, 32, 32>>;

void ExitOnError(cutlass::Status status) {
  if (status == cutlass::Status::kSuccess) return;
  std::printf("cutlass_gemm: FAILED: %s\n", cutlassGetStatusString(status));
  std::exit(EXIT_FAILURE);
}

// A layer's parameters in host memory. Both sizes must be multiples of 8.
template <typename Output>
struct Parameters {
  int inputs;
  int outputs;
  std::vector<Half> weights;
  std::vector<Output> bias;
};

template <typename Gemm>
class Layer {
 public:
  using Output = typename Gemm::ElementC;

  explicit Layer(const Parameters<Output>& parameters)
      : inputs_(parameters.inputs),
        outputs_(parameters.outputs),
        weights_(parameters.weights),
        bias_(parameters.bias) {}

  // out (batch x outputs) = activation(in (batch x inputs) * weights + bias)
  void Forward(const Half* in, Output* out, int batch) const {
    // A stride of zero gives every row the same bias.
    const typename Gemm::Arguments arguments({batch, outputs_, inputs_}, {in, inputs_},
                                             {weights_.get(), inputs_}, {bias_.get(), 0},
                                             {out, outputs_}, {/*alpha=*/1.0f, /*beta=*/1.0f});
    ExitOnError(Gemm::can_implement(arguments));
    Gemm gemm;
    ExitOnError(gemm(arguments));
  }

 private:
  int inputs_;
  int outputs_;
  DeviceBuffer<Half> weights_;
  DeviceBuffer<Output> bias_;
};

// The first class with the highest score, with a block of one warp for each sample.
__global__ void BestClass(const float* scores, int classes, int* labels) {
  scores += blockIdx.x * classes;
  int best = 0;
  for (int i = threadIdx.x; i < classes; i += kWarp) {
    if (scores[i] > scores[best]) best = i;
  }
  for (int offset = kWarp / 2; offset > 0; offset /= 2) {
    const int other = __shfl_xor_sync(0xffffffffu, best, offset);
    const bool tie = scores[other] == scores[best];
    if (tie ? other < best : scores[other] > scores[best]) best = other;
  }
  if (threadIdx.x == 0) labels[blockIdx.x] = best;
}

}  // namespace classifier

namespace {

using classifier::Half;
using classifier::Parameters;
using workload::DeviceBuffer;

constexpr int kBatch = 300;
constexpr int kFeatures = 256;
constexpr int kHidden = 392;
constexpr int kClasses = 104;

template <typename Output>
Parameters<Output> RandomParameters(workload::Random& random, int inputs, int outputs) {
  return {inputs, outputs, random.Reals<Half>(inputs * outputs, -0.125f, 0.125f),
          random.Reals<Output>(outputs, -0.5f, 0.5f)};
}

// A layer's result before its activation.
template <typename Output>
std::vector<double> Reference(const Parameters<Output>& layer, const std::vector<Half>& in) {
  std::vector<double> out;
  for (int sample = 0; sample < kBatch; ++sample) {
    for (int output = 0; output < layer.outputs; ++output) {
      double sum = static_cast<float>(layer.bias[output]);
      for (int i = 0; i < layer.inputs; ++i) {
        sum += static_cast<float>(in[sample * layer.inputs + i]) *
               static_cast<float>(layer.weights[output * layer.inputs + i]);
      }
      out.push_back(sum);
    }
  }
  return out;
}

std::vector<int> ReferenceLabels(const std::vector<float>& scores) {
  std::vector<int> labels;
  for (auto row = scores.begin(); row != scores.end(); row += kClasses) {
    labels.push_back(static_cast<int>(std::max_element(row, row + kClasses) - row));
  }
  return labels;
}

}  // namespace

int main() {
  workload::ExitUnlessGpuPresent("cutlass_gemm");
  workload::Random random;
  const auto features = random.Reals<Half>(kBatch * kFeatures, -1, 1);
  const auto first = RandomParameters<Half>(random, kFeatures, kHidden);
  const auto second = RandomParameters<float>(random, kHidden, kClasses);

  const classifier::Layer<classifier::HiddenGemm> hidden_layer(first);
  const classifier::Layer<classifier::ScoreGemm> score_layer(second);
  DeviceBuffer<Half> device_features(features), device_hidden(kBatch * kHidden);
  DeviceBuffer<float> device_scores(kBatch * kClasses);
  DeviceBuffer<int> labels(kBatch);
  hidden_layer.Forward(device_features.get(), device_hidden.get(), kBatch);
  score_layer.Forward(device_hidden.get(), device_scores.get(), kBatch);
  classifier::BestClass<<<kBatch, classifier::kWarp>>>(device_scores.get(), kClasses, labels.get());

  // Each stage is checked on the input that the GPU gave it, so rounding does not add up.
  const std::vector<Half> hidden = device_hidden.ToHost();
  const std::vector<float> scores = device_scores.ToHost();
  std::vector<double> want_hidden = Reference(first, features);
  for (double& value : want_hidden) value = std::max(value, 0.0);
  workload::Checker checker("cutlass_gemm");
  checker.Expect("hidden layer", hidden, want_hidden, 2e-3);
  checker.Expect("scores", scores, Reference(second, hidden), 1e-3);
  checker.Expect("labels", labels.ToHost(), ReferenceLabels(scores));
  return checker.Finish();
}
