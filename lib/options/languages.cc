#include "lib/options/languages.h"

#include "lib/support/paths.h"

namespace gpucc {
namespace {

bool IsCxxSuffix(StringRef suffix) {
  return IsOneOf(suffix, {".cc", ".cp", ".cxx", ".cpp", ".CPP", ".c++", ".C"});
}

bool IsHeaderSuffix(StringRef suffix) {
  return IsOneOf(suffix, {".h", ".hh", ".H", ".hp", ".hxx", ".hpp", ".HPP", ".h++", ".tcc"});
}

bool IsPreprocessedSuffix(StringRef suffix) {
  return IsCxxSuffix(suffix) || IsHeaderSuffix(suffix) ||
         IsOneOf(suffix, {".c", ".m", ".mm", ".M", ".S", ".sx", ".cppm"});
}

bool IsSourceSuffix(StringRef suffix) {
  return IsPreprocessedSuffix(suffix) ||
         IsOneOf(suffix.lower(), {".i", ".ii", ".mi", ".mii", ".s", ".ll", ".f", ".for", ".ftn",
                                  ".fpp", ".f90", ".f95", ".f03", ".f08", ".adb", ".ads", ".go"});
}

bool IsObjectOrLibrary(StringRef path) {
  return IsOneOf(Extension(path), {".o", ".obj", ".lo", ".a", ".lib", ".so", ".rlib"}) ||
         (StringRef(FileName(path)).contains(".so.") && llvm::isDigit(path.back()));
}

}  // namespace

StatusOr<Argument> ClassifyInput(const std::string& path, StringRef language, bool nvcc_targets,
                                 bool cxx_driver) {
  const std::string suffix = Extension(path);
  const auto as = [&](Argument::Kind kind) { return Argument{kind, {path}}; };
  const bool hip = IsOneOf(language, {"hip", "rocm"});
  if (IsCudaLanguage(language) || hip) {
    if (IsObjectOrLibrary(path)) return as(Argument::kLinkFile);
    if (hip) return UnsupportedGpuLanguage("HIP", Concat("-x ", language));
    return as(Argument::kCudaSource);
  }
  if (!language.empty()) return Argument{Argument::kHostSource, {path}, language.str()};
  if (suffix == ".hip") return UnsupportedGpuLanguage("HIP", path);
  const bool cxx = IsCxxSuffix(suffix) || (cxx_driver && suffix == ".c");
  if (suffix == ".cu" || (nvcc_targets && cxx)) return as(Argument::kCudaSource);
  return as(path == "-" || IsSourceSuffix(suffix) ? Argument::kHostSource : Argument::kLinkFile);
}

bool IsCudaLanguage(StringRef language) { return IsOneOf(language, {"cuda", "cu"}); }

bool HasInputSuffix(StringRef path) {
  const std::string suffix = Extension(path);
  return IsSourceSuffix(suffix) || IsObjectOrLibrary(path) || IsOneOf(suffix, {".cu", ".hip"});
}

bool IsC(const Argument& source) {
  return source.language.empty() ? source.words[0].ends_with(".c") : source.language == "c";
}

bool IsPreprocessed(const Argument& source) {
  if (source.language.empty()) {
    return source.words[0] == "-" || IsPreprocessedSuffix(Extension(source.words[0]));
  }
  return IsOneOf(source.language, {"c", "c++", "c-header", "c++-header", "objective-c",
                                   "objective-c++", "assembler-with-cpp"});
}

bool IsHeader(const Argument& source) {
  return source.language.empty() ? IsHeaderSuffix(Extension(source.words[0]))
                                 : source.language.ends_with("-header");
}

Status UnsupportedGpuLanguage(StringRef language, StringRef cause) {
  return Error(Concat("'", cause, "' asks for ", language, ", which this gpucc cannot compile"),
               {.note = "the only GPU language it compiles is CUDA"});
}

}  // namespace gpucc
