#include "lib/toolkit/cudnn.h"

#include <optional>

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/process.h"
#include "lib/support/resources.h"
#include "lib/toolkit/search.h"
#include "lib/toolkit/versions.h"

namespace gpucc {
namespace {

std::string Multiarch() { return MachineName() + "-linux-gnu"; }

std::optional<Cudnn> CudnnIn(const std::string& library_dir) {
  const std::string library = FirstThat(Exists, PathsIn(library_dir, "libcudnn.so"));
  if (library.empty()) return std::nullopt;
  const std::string lib =
      FileName(library_dir) == Multiarch() ? ParentPath(library_dir) : library_dir;
  const std::string prefix = ParentPath(lib);
  const std::string header =
      FirstThat(IsRegularFile, {Concat(prefix, "/include/", Multiarch(), "/cudnn_version.h"),
                                prefix + "/include/cudnn_version.h"});
  const std::string version = VersionFromMacros(ReadFile(header).value_or(""),
                                                {"CUDNN_MAJOR", "CUDNN_MINOR", "CUDNN_PATCHLEVEL"});
  if (version.empty()) return std::nullopt;
  return Cudnn{IsOneOf(FileName(lib), {"lib", "lib64"}) ? prefix : library_dir, library, version};
}

Words FoldersKnownToLoader() {
  const StatusOr<ProcessResult> listing = RunProcess({{"/sbin/ldconfig", "-p"}});
  Words folders;
  for (const std::string& line : Split(listing.ok() ? listing->out : "", "\n")) {
    if (StringRef(line).ltrim().starts_with("libcudnn.so")) {
      folders.push_back(RealPath(ParentPath(StringRef(line).split(" => ").second)));
    }
  }
  return folders;
}

}  // namespace

StatusOr<Cudnn> FindCudnn(const CudaToolkit& toolkit, const std::string& folder) {
  Words folders = {toolkit.library_dir};
  if (folder.empty()) {
    Append(folders, FoldersKnownToLoader());
  } else {
    const std::string root = AbsolutePath(folder);
    folders = {root + "/lib64", Concat(root, "/lib/", Multiarch()), root + "/lib", root};
  }
  for (const std::string& library_dir : folders) {
    if (std::optional<Cudnn> cudnn = CudnnIn(library_dir)) return *cudnn;
  }
  return Error(folder.empty() ? "cannot find cuDNN" : Concat("no cuDNN in '", folder, "'"),
               {.hint = "point CUDNN_INSTALL_PATH at the folder that holds include/cudnn_version.h "
                        "and lib/libcudnn.so"});
}

}  // namespace gpucc
