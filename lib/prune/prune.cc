#include "lib/prune/prune.h"

#include "lib/prune/reachability.h"
#include "lib/prune/writer.h"

namespace gpucc::prune {
namespace {

// Names that are looked up although no text has them.
constexpr StringRef kImplicitNames[] = {
    // By the language.
    "std begin end initializer_list type_info size_t ptrdiff_t "
    "nullptr_t align_val_t nothrow_t nothrow destroying_delete_t byte source_location "
    "coroutine_traits coroutine_handle strong_ordering weak_ordering partial_ordering terminate "
    "bad_alloc bad_array_new_length bad_cast bad_typeid "
    "await_ready await_resume await_suspend await_transform final_suspend from_address "
    "from_promise get_return_object get_return_object_on_allocation_failure initial_suspend "
    "return_value return_void unhandled_exception yield_value address resume",
    // By the host compiler, whose optimizer calls some of them only if they are declared.
    "abort calloc exp10 exp10f exp10l FILE fputc fputs free fwrite malloc memchr memcmp memcpy "
    "memmove mempcpy memset putchar puts sincos sincosf sincosl stpcpy strchr strcmp strcpy strlen "
    "tm fenv_t fexcept_t",
    // By NVIDIA's front end, for launches and in the code that it writes for extended lambdas.
    "dim3 uint3 threadIdx blockIdx blockDim gridDim warpSize cudaStream_t cudaError_t "
    "__cudaPushCallConfiguration cudaGetParameterBuffer cudaGetParameterBufferV2 cudaLaunchDevice "
    "cudaLaunchDeviceV2 cudaLaunchDevice_ptsz cudaLaunchDeviceV2_ptsz "
    "__cudaCDP2GetParameterBuffer __cudaCDP2GetParameterBufferV2 __cudaCDP2LaunchDevice "
    "__cudaCDP2LaunchDeviceV2 __cudaCDP2LaunchDevice_ptsz __cudaCDP2LaunchDeviceV2_ptsz "
    "__nv_lambda_preheader_injection cudaLaunchKernel exit forward move printf vprintf",
};

// A library's functions can instantiate a kernel template even if nothing calls them (see Library).
// This tests whether the code of the libraries that have kernel templates reaches one of those. If
// so, that code is kept in every pass, or the pruned object would lack a kernel.
void KeepCodeWithKernels(Outline& outline, std::vector<Name> roots, const NameTable& names) {
  std::vector<Name> code;
  std::vector<uint32_t> kernels;
  for (const Library& library : outline.libraries) {
    if (!library.kernels.empty()) code.push_back(library.code);
    llvm::append_range(kernels, library.kernels);
  }
  if (kernels.empty()) return;
  llvm::append_range(roots, code);
  const std::vector<bool> needed = FindNeeded(outline, roots, names);
  if (llvm::any_of(kernels, [&](uint32_t piece) { return needed[piece]; })) {
    llvm::append_range(outline.roots, code);
  }
}

}  // namespace

Pruner::Pruner(ArrayRef<StringRef> passes, const IsVetted& is_vetted) : texts_(passes) {
  for (const StringRef words : kImplicitNames) AddWords(words, names_, roots_);
  const std::vector<Name> implicit = roots_;
  for (const auto& [pass, text] : llvm::enumerate(passes)) {
    if (const size_t first = llvm::find(passes, text) - passes.begin(); first < pass) {
      outline_of_.push_back(outline_of_[first]);
      continue;
    }
    std::optional<Outline> outline = MakeOutline(text, is_vetted, names_);
    if (!outline) {
      outline_of_.clear();
      return;
    }
    KeepCodeWithKernels(*outline, implicit, names_);
    llvm::append_range(roots_, std::exchange(outline->roots, {}));
    outline_of_.push_back(outlines_.size());
    outlines_.push_back(*std::move(outline));
  }
}

std::string Pruner::Prune(size_t pass, StringRef later_text) {
  if (outline_of_.empty()) return texts_[pass].str();
  std::vector<Name> roots = roots_;
  AddWords(later_text, names_, roots);
  const auto [text, outline] = PassAt(pass);
  return WriteNeeded(text, outline, FindNeeded(outline, roots, names_));
}

std::optional<std::vector<Lines>> Pruner::Compare(size_t pass, size_t other) const {
  if (outline_of_.empty()) return std::nullopt;
  if (outline_of_[pass] == outline_of_[other]) return std::vector<Lines>();
  return FindDifferingFunctions(PassAt(pass), PassAt(other), roots_, names_);
}

}  // namespace gpucc::prune
