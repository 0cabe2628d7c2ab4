#include "lib/link/link_line.h"

#include "lib/options/languages.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/toolkit/rocm_toolkit.h"
#include "lib/toolkit/sycl_toolkit.h"

namespace gpucc {
namespace {

Words AsNeeded(ArrayRef<std::string> libraries) {
  return ConcatWords({{"-Wl,--push-state,--as-needed"}, libraries, {"-Wl,--pop-state"}});
}

// For a line that compiles host sources and links them. Their objects do not exist yet and cannot
// be scanned, so the CUDA runtime is added in case they call it. It needs the C++ library, which a
// C compiler may lack, so a C source counts only if its text mentions CUDA or --cudart is given.
bool SourcesMayUseCuda(const Invocation& invocation) {
  if (invocation.is_32_bit()) return false;
  return llvm::any_of(invocation.arguments, [&](const Argument& source) {
    if (source.kind != Argument::kHostSource) return false;
    const std::string& path = source.words[0];
    return !IsC(source) || invocation.cuda.runtime != Runtime::kDefault ||
           (IsRegularFile(path) &&
            StringRef(ReadFile(path).value_or("")).contains_insensitive("cuda"));
  });
}

// What g++ adds and gcc does not. Reading the two libraries takes the linker 20 ms, so a program
// that is surely plain C is spared them.
Words CxxRuntime(const Invocation& invocation, const LinkInputs& inputs, LibrarySearch& search) {
  const bool cxx = inputs.needs.cxx || inputs.needs.runtime || inputs.has_unknown ||
                   llvm::any_of(invocation.arguments, [](const Argument& argument) {
                     return argument.kind == Argument::kHostSource && !IsC(argument);
                   });
  const bool wanted = cxx || SourcesMayUseCuda(invocation);
  if (!wanted || invocation.cxx_driver || invocation.HasFlag("-nostdlib++")) return {};
  bool libcxx = false;
  for (const std::string& option : invocation.WordsOf({Argument::kGeneral})) {
    if (StartsWithAny(option, {"-stdlib=", "--stdlib="})) libcxx = option.ends_with("=libc++");
  }
  const std::string name = libcxx ? "c++" : "stdc++";
  // Many a cross compiler has no C++ library, and 32-bit objects are not scanned for C++ symbols.
  if (search.platform() != OwnPlatform() &&
      search.Find(LibrarySearch::LibraryFiles(name, /*only_static=*/false)).empty()) {
    return {};
  }
  Words libraries = {"-l" + name};
  if (invocation.HasFlag("-static-libstdc++")) {
    libraries = {"-Wl,--push-state,-Bstatic", libraries[0], "-Wl,--pop-state"};
  }
  if (cxx) libraries.emplace_back("-lm");
  return AsNeeded(libraries);
}

// Each static copy of the CUDA runtime has its own state, such as the current device. So the shared
// runtime is the default for a shared library, and for a program whose libraries use it.
Runtime ChooseRuntime(const Invocation& invocation, const LinkNeeds& needs) {
  if (needs.has_runtime) return Runtime::kNone;
  if (invocation.cuda.runtime != Runtime::kDefault) return invocation.cuda.runtime;
  const bool shared = invocation.HasFlag("-shared") || invocation.HasFlag("--shared");
  return shared || needs.shared_runtime ? Runtime::kShared : Runtime::kStatic;
}

// Gives the toolkit's libraries by their paths, since some have no name that -l would find.
void ResolveToolkitLibraries(const LinkInputs& inputs, std::vector<Argument>& arguments,
                             Words& tail) {
  for (Argument& argument : arguments) {
    if (argument.kind != Argument::kLinkInput || !argument.words[0].starts_with("-l")) continue;
    const auto library = inputs.toolkit_libraries.find(llvm::join(argument.words, "").substr(2));
    if (library != inputs.toolkit_libraries.end()) argument.words = ForLinker({library->second});
  }
  for (const auto& [name, path] : inputs.toolkit_libraries) {
    const std::string folder = ParentPath(path);
    if (!llvm::is_contained(tail, "-L" + folder)) tail.push_back("-L" + folder);  // For -Wl,-lNAME.
    if (!path.ends_with(".a") && !folder.ends_with("/stubs") && !llvm::is_contained(tail, folder)) {
      Append(tail, ForLinker({"-rpath", folder}));
    }
  }
}

Status AddCudaRuntime(const Invocation& invocation, const Toolchain& toolchain,
                      const LinkInputs& inputs, LibrarySearch& search, LinkLine& line) {
  const LinkNeeds& needs = inputs.needs;
  const Runtime runtime = ChooseRuntime(invocation, needs);
  const bool known_use = needs.runtime || needs.shared_runtime;

  if (!known_use && !inputs.has_unknown && !SourcesMayUseCuda(invocation)) return OkStatus();

  const bool required = runtime != Runtime::kNone && !needs.first_object_with_kernels.empty();
  const StatusOr<CudaToolkit> found =
      toolchain.cuda.ok() ? ToolkitFor(search.platform(), toolchain.cuda) : toolchain.cuda;
  if (!found.ok()) {
    if (!required) return OkStatus();
    return Error(Concat("'", needs.first_object_with_kernels,
                        "' needs the CUDA runtime: ", Message(found.status())));
  }
  const CudaToolkit& toolkit = *found;
  Words libraries;
  const std::string device_runtime = toolkit.StaticLibrary("cudadevrt");
  if (!needs.device_objects.empty() && !device_runtime.empty())
    libraries = ForLinker({device_runtime});
  if (runtime != Runtime::kNone) {
    const bool shared = runtime == Runtime::kShared;
    const std::string path =
        shared ? toolkit.SharedLibrary("cudart") : toolkit.StaticLibrary("cudart_static");
    if (path.empty()) {
      if (!required) return OkStatus();
      return Error(Concat("the CUDA toolkit has no ", shared ? "shared" : "static", " runtime"),
                   {Concat("looked in ", toolkit.library_dir),
                    Concat("install it, or use --cudart=", shared ? "static" : "shared")});
    }
    Append(libraries, ForLinker({path}));
    if (shared)
      Append(known_use ? line.arguments : line.rpath_if_needed,
             ForLinker({"-rpath", ParentPath(path)}));
  }
  // Before glibc 2.34 the static runtime needs these. A program with no sign of CUDA does not get
  // them unasked, or a configure script would conclude that it needs no -ldl.
  if (known_use) Append(libraries, {"-lrt", "-lpthread", "-ldl"});
  if (!libraries.empty()) Append(line.arguments, AsNeeded(libraries));
  return OkStatus();
}

// -L is for the toolkit's other libraries, which the line may name.
Words RuntimeLibraries(const std::string& folder, const Words& names) {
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

// The arguments that link the HIP and SYCL runtimes, if the inputs call them. A missing toolkit is
// no error here: the line may name the runtime itself, and otherwise the linker reports it.
Words HipAndSyclRuntimes(const Invocation& invocation, const LinkNeeds& needs,
                         const Settings& settings) {
  Words words;
  // Both come only as shared libraries.
  if (invocation.is_static()) return words;
  if (needs.hip_runtime) {
    if (const auto rocm = FindRocmToolkit(settings); rocm.ok() && !rocm->runtime.empty()) {
      const std::string folder = ParentPath(rocm->runtime);
      const bool named =
          llvm::any_of(invocation.WordsOf({Argument::kLinkInput, Argument::kLinkFile}),
                       [](StringRef word) { return word.contains("amdhip64"); });
      words =
          named ? ForLinker({"-L" + folder}) : RuntimeLibraries(folder, {FileName(rocm->runtime)});
    }
  }
  if (needs.sycl_runtime) {
    if (const auto sycl = FindSyclToolkit(settings); sycl.ok() && !sycl->library_dir.empty()) {
      // Intel's compiler also calls its own mathematics and memory routines. Coming after libm,
      // they do not replace the functions that the rest of the program uses.
      Append(words, RuntimeLibraries(sycl->library_dir,
                                     {"libsycl.so", "libsycl-devicelib-host.a", "libsvml.so",
                                      "libirng.so", "libimf.so", "libintlc.so"}));
    }
  }
  return words;
}

}  // namespace

Words ForLinker(ArrayRef<std::string> words) {
  Words arguments;
  for (const std::string& word : words) Append(arguments, {"-Xlinker", word});
  return arguments;
}

StatusOr<LinkLine> MakeLinkLine(const Invocation& invocation, const Settings& settings,
                                const Toolchain& toolchain, const LinkInputs& inputs,
                                LibrarySearch& search) {
  std::vector<Argument> arguments = invocation.arguments;
  Words tail;
  ResolveToolkitLibraries(inputs, arguments, tail);
  LinkLine line{HostArguments(arguments, toolchain)};
  Append(line.arguments, tail);
  line.is_partial = inputs.is_partial || invocation.HasFlag("-r");
  line.is_final =
      !(line.is_partial || invocation.HasFlag("-nostdlib") || invocation.HasFlag("-nodefaultlibs"));
  if (line.is_final) {
    GPUCC_TRY(AddCudaRuntime(invocation, toolchain, inputs, search, line));
    Append(line.arguments, CxxRuntime(invocation, inputs, search));
    Append(line.arguments, HipAndSyclRuntimes(invocation, inputs.needs, settings));
  }
  return line;
}

}  // namespace gpucc
