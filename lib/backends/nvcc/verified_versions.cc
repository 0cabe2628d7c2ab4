#include "lib/backends/nvcc/verified_versions.h"

#include "lib/support/files.h"
#include "lib/toolkit/versions.h"

namespace gpucc {
namespace {

constexpr StringRef kVerifiedToolkits = "12.9, 13.0";

// One part of a version is `macro / unit % limit`, since some macros pack several into one number.
struct VersionField {
  StringRef macro;
  int unit = 1;
  int limit = 1000;
};

struct VersionedLibrary {
  StringRef name;
  StringRef sign;            // A header that any use of the library includes.
  StringRef version_header;  // In the same include folder. Empty if it is `sign`.
  VersionField major;
  VersionField minor;  // With no macro, releases go by the major version alone.
  StringRef verified;
};

constexpr VersionedLibrary kLibraries[] = {
    {.name = "the headers of CUDA",
     .sign = "cuda_runtime_api.h",
     .major = {"CUDART_VERSION", 1000},
     .minor = {"CUDART_VERSION", 10, 100},
     .verified = kVerifiedToolkits},
    {.name = "CCCL",
     .sign = "cuda/std/__cccl/version.h",
     .major = {"CCCL_VERSION", 1'000'000},
     .minor = {"CCCL_VERSION", 1000},
     .verified = "2.8, 3.0"},
    // Thrust is older than CCCL, and has had its version numbers since they were joined.
    {.name = "Thrust",
     .sign = "thrust/version.h",
     .major = {"THRUST_VERSION", 100'000},
     .minor = {"THRUST_VERSION", 100},
     .verified = "2.8, 3.0"},
    {.name = "CUTLASS",
     .sign = "cutlass/detail/helper_macros.hpp",
     .version_header = "cutlass/version.h",
     .major = {"CUTLASS_MAJOR"},
     .minor = {"CUTLASS_MINOR"},
     .verified = "4.3"},
    {.name = "libstdc++",
     .sign = "bits/c++config.h",
     .major = {"_GLIBCXX_RELEASE"},
     .verified = "12, 13"},
    {.name = "glibc",
     .sign = "usr/include/features.h",
     .major = {"__GLIBC__"},
     .minor = {"__GLIBC_MINOR__"},
     .verified = "2.36, 2.39"},
};

// Empty if the header does not tell.
std::string ReadVersion(const VersionedLibrary& library, StringRef include_folder) {
  const StringRef name = library.version_header.empty() ? library.sign : library.version_header;
  const std::string header = ReadFile(Concat(include_folder, name)).value_or("");
  Words parts;
  for (const VersionField& field : {library.major, library.minor}) {
    if (field.macro.empty()) continue;
    const std::string number = VersionFromMacros(header, {field.macro});
    if (number.empty()) return "";
    parts.push_back(std::to_string(VersionPart(number, 0) / field.unit % field.limit));
  }
  return llvm::join(parts, ".");
}

std::string Unverified(StringRef name, StringRef version, StringRef verified) {
  if (llvm::is_contained(llvm::split(verified, ", "), version)) return "";
  return Concat("pruning is not verified with ", name, " ",
                version.empty() ? "of an unknown version" : version, ", only with ", verified);
}

}  // namespace

std::string UnverifiedToolkit(StringRef version) {
  return Unverified("CUDA", version, kVerifiedToolkits);
}

std::string UnverifiedLibrary(const Words& headers) {
  for (const VersionedLibrary& library : kLibraries) {
    for (StringRef folder : headers) {
      if (!folder.consume_back(library.sign)) continue;
      if (!folder.empty() && !folder.ends_with("/")) continue;
      std::string why = Unverified(library.name, ReadVersion(library, folder), library.verified);
      if (!why.empty()) return why;
    }
  }
  return "";
}

}  // namespace gpucc
