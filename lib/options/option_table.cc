#include "lib/options/option_table.h"

#include <unordered_map>

namespace gpucc {
namespace {

using enum Form;
using enum Role;

// Where gcc and nvcc use one spelling for different things (-e, -t, -time, -lib, -link, -lto, -run,
// -Werror), gcc's meaning holds, and nvcc's is reached by its long name.
// clang-format off
constexpr OptionSpec kOptions[] = {
    // What to produce.
    {"-c --compile", kFlag, kMode, "object", "compile to an object"},
    {"-S --assemble", kFlag, kMode, "assembly", "compile to host assembly that holds the GPU code"},
    {"-E --preprocess", kFlag, kMode, "preprocess", "preprocess: the host pass, then each target's"},
    {"-fsyntax-only", kFlag, kMode, "syntax"},
    {"--ptx -ptx", kFlag, kMode, "ptx", "produce PTX for one target"},
    {"--cubin -cubin", kFlag, kMode, "cubin", "produce machine code for one target"},
    {"--fatbin -fatbin --genco", kFlag, kMode, "fatbin", "produce a fat binary"},
    {"--optix-ir -optix-ir", kFlag, kMode, "optix-ir"},
    {"--ltoir -ltoir", kFlag, kMode, "ltoir"},
    {"--device-link -dlink -fsycl-link", kFlag, kMode, "device-link", "do only the device link, giving an object"},
    {"--device-c -dc", kFlag, kMode, "relocatable-object", "the same as -c -fgpu-rdc"},
    {"--device-w -dw", kFlag, kMode, "whole-object"},
    {"--cuda-host-only --offload-host-only", kFlag, kSide, "host", "with -E: only the host pass"},
    {"--cuda-device-only --offload-device-only", kFlag, kSide, "device", "only the GPU side: PTX with -S, machine code with -c"},
    {"--cuda-compile-host-device --offload-host-device", kFlag, kSide, "both"},
    {"-o", kJoinedOrSeparate, kOutput},
    {"--output --output-file", kEqualsOrSeparate, kOutput},
    {"-x", kJoinedOrSeparate, kLanguage, "", "the language of the sources that follow, such as cuda or hip"},
    {"--language --x", kEqualsOrSeparate, kLanguage},

    // Targets.
    {"--cuda-gpu-arch --offload-arch --amdgpu-target", kEqualsOrSeparate, kTarget, "add", "add machine code: sm_80, sm_90a, gfx90a, native, all, all-major"},
    {"--no-cuda-gpu-arch --no-offload-arch", kEqualsOrSeparate, kTarget, "remove", "remove machine code"},
    {"--cuda-include-ptx", kEqualsOrSeparate, kTarget, "add-ptx", "add PTX, for one target or all"},
    {"--no-cuda-include-ptx", kEqualsOrSeparate, kTarget, "remove-ptx", "remove PTX, for one target or all"},
    {"-arch --gpu-architecture", kEqualsOrSeparate, kTarget, "arch", "as in nvcc"},
    {"-code --gpu-code", kEqualsOrSeparate, kTarget, "code", "as in nvcc"},
    {"-gencode --generate-code", kEqualsOrSeparate, kTarget, "gencode", "as in nvcc"},
    {"--write-device-task", kEqualsOrSeparate, kDeviceTask, "", "compute_NN=FILE or host=FILE: only write that pass's work, for `gpucc compile-task`"},
    {"--device-result", kEqualsOrSeparate, kDeviceResult, "", "take a pass's code from this output of `gpucc compile-task`"},
    {"--task-index", kEqualsOrSeparate, kTaskIndex, "", "list the tasks in this file; with --device-result, trust that list and do not preprocess"},

    // Linking device code.
    {"-fgpu-rdc -fcuda-rdc", kFlag, kRelocatable, "true", "relocatable device code"},
    {"-fno-gpu-rdc -fno-cuda-rdc", kFlag, kRelocatable, "false"},
    {"-rdc --relocatable-device-code", kEqualsOrSeparate, kRelocatable},
    {"-dlto --dlink-time-opt --lto -foffload-lto -foffload-lto=full", kFlag, kDeviceLto, "", "link-time optimisation of device code"},
    {"--cudart -cudart", kEqualsOrSeparate, kRuntime, "", "the CUDA runtime to link: static, shared or none"},

    // Options for one tool.
    {"-Xptxas --ptxas-options", kEqualsOrSeparate, kToolList, "--ptxas-options", "options for ptxas, separated by commas"},
    {"-Xcuda-ptxas", kEqualsOrSeparate, kToolWord, "--ptxas-options", "one option for ptxas"},
    {"-Xfatbin --fatbin-options", kEqualsOrSeparate, kToolList, "-Xfatbin"},
    {"-Xcuda-fatbinary", kEqualsOrSeparate, kToolWord, "-Xfatbin", "one option for fatbinary"},
    {"-Xcudafe --cudafe-options", kEqualsOrSeparate, kToolList, "-Xcudafe", "options for the CUDA front ends"},
    {"-Xcicc --cicc-options", kEqualsOrSeparate, kToolList, "-Xcicc"},
    {"-Xnvlink --nvlink-options", kEqualsOrSeparate, kToolList, "--nvlink-options", "options for the device link"},
    {"-Xcompiler --compiler-options", kEqualsOrSeparate, kHostList, "", "options for the host compiler, separated by commas"},
    {"-Xarch_host", kSeparate, kHostList, "word"},
    {"-nvcc_options --nvcc_options", kEqualsOrSeparate, kNvccByName, "", "nvcc's option --VALUE, even one that gpucc does not know"},

    // nvcc's own.
    {"--device-debug -G --cuda-noopt-device-debug", kFlag, kNvcc, "", "debug information for device code"},
    {"--generate-line-info -lineinfo", kFlag, kNvcc},
    {"--use_fast_math -use_fast_math --use-fast-math -use-fast-math", kFlag, kNvcc},
    {"--expt-relaxed-constexpr -expt-relaxed-constexpr --relaxed-constexpr", kFlag, kNvcc},
    {"--extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda", kFlag, kNvcc},
    {"--allow-unsupported-compiler -allow-unsupported-compiler", kFlag, kNvcc},
    {"--no-host-device-initializer-list -nohdinitlist", kFlag, kNvcc},
    {"--no-host-device-move-forward -nohdmoveforward", kFlag, kNvcc},
    {"--no-exceptions -noeh", kFlag, kNvcc},
    {"--extra-device-vectorization -extra-device-vectorization", kFlag, kNvcc},
    {"--keep-device-functions -keep-device-functions", kFlag, kNvcc},
    {"--source-in-ptx -src-in-ptx", kFlag, kNvcc},
    {"--restrict -restrict", kFlag, kNvcc},
    {"--resource-usage -res-usage", kFlag, kNvcc},
    {"--extensible-whole-program -ewp", kFlag, kNvcc},
    {"--no-compress -no-compress", kFlag, kNvcc},
    {"--gen-opt-lto -gen-opt-lto", kFlag, kNvcc},
    {"--relocatable-ptx -reloc-ptx", kFlag, kNvcc},
    {"--compile-as-tools-patch -astoolspatch", kFlag, kNvcc},
    {"--display-error-number -err-no", kFlag, kNvcc},
    {"--no-display-error-number -no-err-no", kFlag, kNvcc},
    {"--disable-warnings", kFlag, kNvcc},
    {"--Wreorder", kFlag, kNvcc},
    {"--Wno-deprecated-declarations", kFlag, kNvcc},
    {"--Wdefault-stream-launch -Wdefault-stream-launch", kFlag, kNvcc},
    {"--Wmissing-launch-bounds -Wmissing-launch-bounds", kFlag, kNvcc},
    {"--Wext-lambda-captures-this -Wext-lambda-captures-this", kFlag, kNvcc},
    {"--Wno-deprecated-gpu-targets -Wno-deprecated-gpu-targets", kFlag, kNvcc},
    {"--Werror", kEqualsOrSeparate, kNvcc},
    {"--maxrregcount -maxrregcount", kEqualsOrSeparate, kNvcc},
    {"--ftz -ftz", kEqualsOrSeparate, kNvcc},
    {"--prec-div -prec-div", kEqualsOrSeparate, kNvcc},
    {"--prec-sqrt -prec-sqrt", kEqualsOrSeparate, kNvcc},
    {"--fmad -fmad", kEqualsOrSeparate, kNvcc},
    {"--default-stream -default-stream -fgpu-default-stream", kEqualsOrSeparate, kNvcc},
    {"--entries", kEqualsOrSeparate, kNvcc},
    {"--dopt -dopt", kEqualsOrSeparate, kNvcc},
    {"--Ofast-compile -Ofc", kEqualsOrSeparate, kNvcc},
    {"--optimization-info -opt-info", kEqualsOrSeparate, kNvcc},
    {"--split-compile -split-compile", kEqualsOrSeparate, kNvcc},
    {"--split-compile-extended -split-compile-extended", kEqualsOrSeparate, kNvcc},
    {"--static-global-template-stub -static-global-template-stub", kEqualsOrSeparate, kNvcc},
    {"--device-entity-has-hidden-visibility -device-entity-has-hidden-visibility", kEqualsOrSeparate, kNvcc},
    {"--diag-error -diag-error", kEqualsOrSeparate, kNvcc},
    {"--diag-suppress -diag-suppress", kEqualsOrSeparate, kNvcc},
    {"--diag-warn -diag-warn", kEqualsOrSeparate, kNvcc},
    {"--brief-diagnostics -brief-diag", kEqualsOrSeparate, kNvcc},
    {"--jump-table-density -jtd", kEqualsOrSeparate, kNvcc},
    {"--device-stack-protector -device-stack-protector", kEqualsOrSeparate, kNvcc},
    {"--compress-mode -compress-mode", kEqualsOrSeparate, kNvcc},
    {"--sanitize -sanitize", kEqualsOrSeparate, kNvcc},
    {"--cudadevrt -cudadevrt", kEqualsOrSeparate, kNvcc},
    {"--target-directory -target-dir", kEqualsOrSeparate, kNvcc},
    {"--libdevice-directory", kEqualsOrSeparate, kNvccWhole},
    {"--time", kEqualsOrSeparate, kNvccWhole},
    {"--fdevice-time-trace -fdevice-time-trace", kEqualsOrSeparate, kNvccWhole},
    {"--fdevice-syntax-only -fdevice-syntax-only", kFlag, kNvccWhole},
    {"--keep -keep", kFlag, kKeep, "", "keep the intermediate files of a CUDA compile"},
    {"--keep-dir -keep-dir", kEqualsOrSeparate, kKeep},
    {"-fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero", kFlag, kNvcc, "--ftz=true"},
    {"-fno-gpu-flush-denormals-to-zero -fno-cuda-flush-denormals-to-zero", kFlag, kNvcc, "--ftz=false"},

    // Meant for both sides.
    {"-w", kFlag, kHostAndNvcc, "--disable-warnings"},
    {"-Wreorder", kFlag, kHostAndNvcc, "--Wreorder"},
    {"-Wno-deprecated-declarations", kFlag, kHostAndNvcc, "--Wno-deprecated-declarations"},
    {"-ftemplate-depth --ftemplate-depth", kEqualsOrSeparate, kHostAndNvcc, "--ftemplate-depth"},
    {"-ftemplate-backtrace-limit --ftemplate-backtrace-limit", kEqualsOrSeparate, kHostAndNvcc, "--ftemplate-backtrace-limit"},
    {"-std --std", kEqualsOrSeparate, kStandard},
    {"-ansi", kFlag, kStandard, "c++98"},

    // What gpucc does anyway, or what concerns only clang's own CUDA compiler.
    {"--cuda-feature", kEqualsOrSeparate, kNoEffect, "clang"},
    {"--no-cuda-version-check --no-cuda-noopt-device-debug", kFlag, kNoEffect, "clang"},
    {"-Wno-unknown-cuda-version -link_stage --hip-link", kFlag, kNoEffect},
    {"--offload-link --offload-new-driver --no-offload-new-driver", kFlag, kNoEffect},
    {"--forward-unknown-to-host-compiler -forward-unknown-to-host-compiler", kFlag, kNoEffect},
    {"--forward-unknown-to-host-linker -forward-unknown-to-host-linker", kFlag, kNoEffect},
    {"--forward-unknown-opts -forward-unknown-opts --jobserver -jobserver", kFlag, kNoEffect},
    {"--generate-dependencies-with-compile", kFlag, kDepfile, "-MD"},

    // The options of clang, ROCm and DPC++ that change the code and that nvcc has no word for.
    {"-nocudainc -nogpuinc -nocudalib -nogpulib", kFlag, kClangOnly, "nvcc always uses the toolkit's headers and libdevice: remove the option"},
    {"-fcuda-approx-transcendentals -fgpu-approx-transcendentals", kFlag, kClangOnly, "use --use_fast_math"},
    {"-Xarch_device", kSeparate, kClangOnly, "use -Xptxas, -Xcudafe or nvcc's own option", "one option for clang's GPU side"},
    {"--ptxas-path", kEqualsOrSeparate, kClangOnly, "choose the toolkit with --cuda-path"},
    {"-fcuda- -fno-cuda- -fgpu- -fno-gpu- --gpu- -cuid= -fuse-cuid= --offload-comp", kPrefix, kClangOnly},
    {"-fhip- -fno-hip- --hip- --hipcc- --rocm-device- -mcode-object- -mamdgpu- -mno-amdgpu-", kPrefix, kClangOnly},
    {"-munsafe-fp-atomics -mno-unsafe-fp-atomics -mwavefrontsize64 -mno-wavefrontsize64 -mcumode -mno-cumode", kFlag, kClangOnly},
    {"-fsycl- -fno-sycl- -sycl-std=", kPrefix, kClangOnly},
    {"-Xs -Xoffload-linker", kSeparate, kClangOnly},
    {"-Xsycl-target-", kPrefixAndSeparate, kClangOnly},
    {"-fsycl -sycl_compile", kFlag, kSycl, "", "compile the C++ sources as SYCL"},

    // gpucc's own.
    {"--gpucc-", kPrefix, kSetting},
    {"--cuda-path", kEqualsOrSeparate, kSetting, "cuda-path", "the CUDA toolkit"},
    {"--rocm-path", kEqualsOrSeparate, kSetting, "rocm-path", "the ROCm installation"},
    {"-ccbin --compiler-bindir", kEqualsOrSeparate, kSetting, "host-compiler", "the host compiler"},
    {"--threads", kEqualsOrSeparate, kSetting, "jobs"},
    {"-### --dryrun -dryrun", kFlag, kPrintPlan, "", "print the steps and run none"},
    {"-###=json", kFlag, kPrintPlan, "json", "the same as JSON, on standard output"},
    {"--cuda_log --rocm_log", kFlag, kPrintCommands, "", "print each command as it runs"},

    // Preprocessing.
    {"-D -U -A", kJoinedOrSeparate, kMacro},
    {"--define-macro --undefine-macro", kEqualsOrSeparate, kMacro},
    {"-Xpreprocessor", kSeparate, kMacro},
    {"-Wp,", kPrefix, kPreprocessorList},
    {"-include -imacros", kJoinedOrSeparate, kForcedInclude},
    {"--include --imacros", kEqualsOrSeparate, kForcedInclude},
    {"--pre-include", kEqualsOrSeparate, kForcedInclude, "-include"},
    {"-I -isystem -iquote -idirafter", kJoinedOrSeparate, kIncludePath},
    {"--include-directory --include-path", kEqualsOrSeparate, kIncludePath, "-I"},
    {"--system-include", kEqualsOrSeparate, kIncludePath, "-isystem"},
    {"-P -C -CC -dM -dD -dN -dI -dU", kFlag, kPreprocessOutput},
    {"-M --dependencies --generate-dependencies", kFlag, kDepfile, "-M"},
    {"-MM --user-dependencies --generate-nonsystem-dependencies", kFlag, kDepfile, "-MM"},
    {"-MD --write-dependencies", kFlag, kDepfile, "-MD"},
    {"-MMD --write-user-dependencies --generate-nonsystem-dependencies-with-compile", kFlag, kDepfile, "-MMD"},
    {"-MP --generate-dependency-targets", kFlag, kDepfile, "-MP"},
    {"-MG", kFlag, kDepfile, "-MG"},
    {"-MF", kJoinedOrSeparate, kDepfile, "-MF"},
    {"-MT", kJoinedOrSeparate, kDepfile, "-MT"},
    {"-MQ", kJoinedOrSeparate, kDepfile, "-MQ"},
    {"--dependency-output", kEqualsOrSeparate, kDepfile, "-MF"},
    {"--dependency-target-name", kEqualsOrSeparate, kDepfile, "-MT"},

    // Linking.
    {"-l", kJoinedOrSeparate, kLinkInput},
    {"-Wl,", kPrefix, kLinkInput},
    {"-Xlinker --for-linker", kEqualsOrSeparate, kLinkInput, "-Xlinker"},
    {"-L -T", kJoinedOrSeparate, kLink},
    {"--library-directory --library-path", kEqualsOrSeparate, kLink, "-L"},
    {"-u -z -e -Tbss -Tdata -Ttext -rpath --entry --force-link", kSeparate, kLink},
    {"-shared --shared -static --static -static-pie -pie -no-pie -r -s -rdynamic -symbolic", kFlag, kLink},
    {"-nostdlib -nostdlib++ -nodefaultlibs -nostartfiles -nolibc -shared-libgcc", kFlag, kLink},
    {"-static-lib -fuse-ld= --ld-path= -rtlib= --rtlib= -unwindlib= --unwindlib=", kPrefix, kLink},

    // Host options that are listed only because their value is a word of its own.
    {"-Xassembler -Xclang -Xanalyzer -mllvm -target -aux-info -wrapper -include-pch -MJ", kSeparate, kHost},
    {"-dumpdir -dumpbase -dumpbase-ext -specs --specs --param --sysroot --config -resource-dir", kSeparate, kHost},
    {"-B -F -isysroot -iprefix -iwithprefix -iwithprefixbefore -imultilib -imultiarch", kSeparate, kHost},
    {"-isystem-after -cxx-isystem -iframework -ivfsoverlay -serialize-diagnostics -gcc-toolchain", kSeparate, kHost},
    {"-fdebug-compilation-dir -working-directory --assert --prefix --for-assembler", kSeparate, kHost},
    {"--include-directory-after --include-prefix --include-with-prefix --include-with-prefix-after", kSeparate, kHost},
    {"--include-with-prefix-before --dump --dumpdir --dumpbase --dumpbase-ext --machine --stdlib --rtlib", kSeparate, kHost},
    {"-mthread-model -meabi -mmlir -Xopenmp-target -Xflang --serialize-diagnostics --system-header-prefix", kSeparate, kHost},
    {"--no-system-header-prefix -stdlib++-isystem -iwithsysroot -iframeworkwithsysroot -iapinotes-modules", kSeparate, kHost},
    {"-vfsoverlay --vfsoverlay -dependency-file -dependency-dot -module-dependency-dir -gen-cdb-fragment-path", kSeparate, kHost},
    {"-fmodules-user-build-path -fmodule-implementation-of -ftrapv-handler -fnew-alignment -object-file-name", kSeparate, kHost},
    {"-fxray-instruction-threshold -ccc-gcc-name -ccc-install-dir -darwin-target-variant --dyld-prefix --mhwdiv", kSeparate, kHost},

    {"--version --help --target-help -dumpversion -dumpfullversion -dumpmachine -dumpspecs", kFlag, kInformation},
    {"-print- --print- --help=", kPrefix, kInformation},
};
// clang-format on

using Index = std::unordered_map<std::string_view, const OptionSpec*>;

const OptionSpec* Find(StringRef name) {
  static const Index index = [] {
    Index result(1024);
    for (const OptionSpec& spec : kOptions) {
      for (const StringRef spelling : llvm::split(spec.spellings, ' ')) {
        result.emplace(spelling, &spec);
      }
    }
    return result;
  }();
  const auto entry = index.find(name);
  return entry == index.end() ? nullptr : entry->second;
}

StatusOr<OptionMatch> WithSeparateValue(const OptionSpec* spec, ArrayRef<std::string> words) {
  if (words.size() > 1) return OptionMatch{spec, words[0], words[1], 2};
  return Error(Concat("missing value after '", words[0], "'"),
               {.hint = Concat("write '", words[0], " VALUE'")});
}

}  // namespace

ArrayRef<OptionSpec> OptionTable() { return kOptions; }

StatusOr<OptionMatch> MatchOption(ArrayRef<std::string> words) {
  const StringRef word = words.front();
  if (const OptionSpec* spec = Find(word)) {
    if (spec->form == kFlag || spec->form == kPrefix) return OptionMatch{spec, word.str()};
    return WithSeparateValue(spec, words);
  }

  const auto [name, value] = word.split('=');
  if (const OptionSpec* spec = Find(name); spec != nullptr && spec->form == kEqualsOrSeparate) {
    if (value.empty()) {
      return Error(Concat("missing value in '", word, "'"),
                   {.hint = Concat("write '", word, "VALUE'")});
    }
    return OptionMatch{spec, name.str(), value.str()};
  }

  constexpr size_t kLongestPrefix = 16;
  for (size_t length = std::min(word.size() - 1, kLongestPrefix); length >= 2; --length) {
    const OptionSpec* spec = Find(word.take_front(length));
    if (spec == nullptr) continue;
    if (spec->form == kPrefixAndSeparate) return WithSeparateValue(spec, words);
    if (spec->form == kPrefix || spec->form == kJoinedOrSeparate) {
      return OptionMatch{spec, word.take_front(length).str(), word.drop_front(length).str()};
    }
  }
  return OptionMatch{};
}

}  // namespace gpucc
