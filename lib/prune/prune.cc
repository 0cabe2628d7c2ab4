#include "lib/prune/prune.h"

#include "lib/prune/reachability.h"
#include "lib/prune/writer.h"

namespace gpucc::prune {
namespace {

// Names that are looked up although no text has them.
constexpr StringRef kImplicitNames[] = {
    // By the language.
    "std begin end get tuple_size tuple_element initializer_list type_info size_t ptrdiff_t "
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

}  // namespace

std::vector<std::string> PrunePasses(ArrayRef<StringRef> passes, const IsVetted& is_vetted,
                                     StringRef later_text) {
  NameTable names;
  std::vector<Name> roots;
  for (const StringRef words : kImplicitNames) AddWords(words, names, roots);
  // A structured binding calls get<N>.
  roots.push_back(names.Intern("get") + kWithTemplateArguments);

  // Equal texts are common, and are read once.
  std::vector<StringRef> texts;
  std::vector<Outline> outlines;
  for (const StringRef text : passes) {
    if (llvm::is_contained(texts, text)) continue;
    std::optional<Outline> outline = MakeOutline(text, is_vetted, names);
    if (!outline) return {passes.begin(), passes.end()};
    llvm::append_range(roots, std::exchange(outline->roots, {}));
    texts.push_back(text);
    outlines.push_back(*std::move(outline));
  }

  const size_t common = roots.size();
  AddWords(later_text, names, roots);
  std::vector<std::string> results;
  for (const StringRef text : passes) {
    const Outline& outline = outlines[llvm::find(texts, text) - texts.begin()];
    results.push_back(WriteNeeded(text, outline, FindNeeded(outline, roots, names)));
    roots.resize(common);
  }
  return results;
}

}  // namespace gpucc::prune
