#include "lib/prune/vetted.h"

#include "lib/support/paths.h"

namespace gpucc::prune {
namespace {

bool IsToolkitHeader(StringRef name) {
  return StartsWithAny(
             name, {"crt/", "cccl/", "cub/", "cuda/", "nv/", "thrust/", "cooperative_groups/"}) ||
         (!name.contains('/') &&
          StartsWithAny(name, {"builtin_types", "channel_descriptor", "cooperative_groups",
                               "cuComplex", "cublas", "cuda", "cufft", "curand", "cusolver",
                               "cusparse", "device_", "driver_", "library_types", "mma.", "sm_",
                               "surface_", "texture_", "vector_"}));
}

bool IsCutlassHeader(StringRef name) {
  return StartsWithAny(name, {"cutlass/", "cute/"}) &&
         IsOneOf(name.rsplit('.').second, {"h", "hpp", "inl"});
}

// As in /usr/include/c++/12/vector and /usr/include/x86_64-linux-gnu/c++/12/bits/c++config.h.
bool IsCxxLibraryHeader(StringRef file) {
  const auto [before, after] = file.split("/c++/");
  const StringRef version = after.split('/').first;
  return before.contains("/include") && !version.empty() && version.ltrim("0123456789.").empty();
}

bool IsCLibraryHeader(StringRef file) {
  StringRef name = file.split("/usr/include/").second;
  if (const auto [triple, rest] = name.split('/'); triple.contains("-linux-")) name = rest;
  if (StartsWithAny(name, {"bits/", "sys/"})) return true;
  return name.consume_back(".h") &&
         IsOneOf(name, {"alloca",   "assert",  "ctype",  "errno",  "fcntl",   "fenv",
                        "inttypes", "libintl", "locale", "math",   "pthread", "sched",
                        "setjmp",   "signal",  "stdint", "stdio",  "stdlib",  "string",
                        "strings",  "time",    "uchar",  "unistd", "wchar",   "wctype"});
}

// The folder in which `text` first finds `header`, as it spells it and as gcc respells it for
// system headers.
Words FolderOf(StringRef text, StringRef header) {
  const size_t end = text.find(Concat("/", header, "\" 1"));
  if (end == StringRef::npos) return {};
  const StringRef folder = text.take_front(end).rsplit("\n# 1 \"").second;
  return {Concat(folder, "/"), Concat(RealPath(folder), "/")};
}

bool IsIn(const Words& folders, StringRef file, bool (*is_own)(StringRef)) {
  return llvm::any_of(folders, [&](StringRef folder) {
    return file.starts_with(folder) && is_own(PlainPath(file.drop_front(folder.size())));
  });
}

}  // namespace

VettedHeaders::VettedHeaders(StringRef text)
    : source_(text.split('"').second.split("\"\n").first),
      toolkit_(FolderOf(text, "cuda_runtime.h")),
      cutlass_(FolderOf(text, "cutlass/detail/helper_macros.hpp")) {}

bool VettedHeaders::operator()(StringRef file, bool is_system_header) const {
  if (file == source_) return false;
  if (IsIn(toolkit_, file, IsToolkitHeader) || IsIn(cutlass_, file, IsCutlassHeader)) return true;
  return is_system_header && (IsCxxLibraryHeader(file) || IsCLibraryHeader(file));
}

}  // namespace gpucc::prune
