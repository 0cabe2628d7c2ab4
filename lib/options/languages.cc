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

Argument ClassifyInput(const std::string& path, StringRef language, LineLanguage line) {
  const std::string suffix = Extension(path);
  const auto as = [&](Argument::Kind kind) { return Argument{kind, {path}}; };
  const auto as_gpu = [&](GpuLanguage gpu) {
    return Argument{Argument::kGpuSource, {path}, language.str(), gpu};
  };
  if (IsCudaLanguage(language) || IsHipLanguage(language)) {
    if (IsObjectOrLibrary(path)) return as(Argument::kLinkFile);
    return as_gpu(IsHipLanguage(language) ? GpuLanguage::kHip : GpuLanguage::kCuda);
  }
  if (line.sycl && language == "c++") return as_gpu(GpuLanguage::kSycl);
  if (!language.empty()) return Argument{Argument::kHostSource, {path}, language.str()};
  if (suffix == ".o") return as(Argument::kLinkFile);  // Early, since a link may have thousands.
  if (suffix == ".hip") return as_gpu(GpuLanguage::kHip);
  const bool cxx = IsCxxSuffix(suffix) || (line.cxx_driver && suffix == ".c");
  if (line.sycl && cxx) return as_gpu(GpuLanguage::kSycl);
  if (suffix == ".cu" || (line.nvcc_targets && cxx)) return as_gpu(GpuLanguage::kCuda);
  return as(path == "-" || IsSourceSuffix(suffix) ? Argument::kHostSource : Argument::kLinkFile);
}

bool IsHipLanguage(StringRef language) { return IsOneOf(language, {"hip", "rocm"}); }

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

}  // namespace gpucc
