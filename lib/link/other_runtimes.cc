#include "lib/link/other_runtimes.h"

#include "lib/link/linker_words.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/toolkit/rocm_toolkit.h"
#include "lib/toolkit/sycl_toolkit.h"

namespace gpucc {
namespace {

// -L is for the toolkit's other libraries, which the line may name.
Words Libraries(const std::string& folder, const Words& names) {
  Words paths;
  for (const std::string& name : names) {
    if (std::string path = JoinPath(folder, name); Exists(path)) paths.push_back(path);
  }
  Words words = AsNeeded(ForLinker(paths));
  if (!folder.starts_with("/usr/lib") || StringRef(folder).count('/') > 3) {
    Append(words, ForLinker({"-L" + folder, "-rpath", folder}));
  }
  return words;
}

}  // namespace

Words HipAndSyclRuntimes(const Invocation& invocation, const LinkNeeds& needs,
                         const Settings& settings) {
  Words words;
  // Both come only as shared libraries.
  if (invocation.HasFlag("-static") || invocation.HasFlag("--static") ||
      invocation.HasFlag("-static-pie"))
    return words;
  if (needs.hip_runtime) {
    if (const auto rocm = FindRocmToolkit(settings); rocm.ok() && !rocm->runtime.empty()) {
      const std::string folder = ParentPath(rocm->runtime);
      const bool named =
          llvm::any_of(invocation.WordsOf({Argument::kLinkInput, Argument::kLinkFile}),
                       [](StringRef word) { return word.contains("amdhip64"); });
      words = named ? ForLinker({"-L" + folder}) : Libraries(folder, {FileName(rocm->runtime)});
    }
  }
  if (needs.sycl_runtime) {
    if (const auto sycl = FindSyclToolkit(settings); sycl.ok() && !sycl->library_dir.empty()) {
      // Intel's compiler also calls its own mathematics and memory routines. Coming after libm,
      // they do not replace the functions that the rest of the program uses.
      Append(words,
             Libraries(sycl->library_dir, {"libsycl.so", "libsycl-devicelib-host.a", "libsvml.so",
                                           "libirng.so", "libimf.so", "libintlc.so"}));
    }
  }
  return words;
}

}  // namespace gpucc
