#include "lib/options/targets.h"

#include "lib/options/amd_targets.h"

namespace gpucc {
namespace {

bool IsSetName(StringRef name) { return IsOneOf(name, {"native", "all", "all-major"}); }

Status BadTarget(StringRef name) {
  return Error(Concat("'", name, "' is not a CUDA target"),
               {.hint = "write sm_80, sm_90a, compute_80, native, all or all-major"});
}

CodeKind KindOf(StringRef name) {
  if (name.starts_with("compute_")) return CodeKind::kPtx;
  return name.starts_with("lto_") ? CodeKind::kLto : CodeKind::kMachine;
}

StatusOr<Arch> NamedArch(StringRef name) {
  const std::optional<Arch> arch = ParseArch(name);
  if (!arch || !name.contains('_')) return BadTarget(name);
  return *arch;
}

Words ListItems(StringRef list) { return Split(list, ",[]\"'\\ "); }

// Applies target options in order.
class TargetSet {
 public:
  explicit TargetSet(const ArchQuery& query) : query_(query) {}

  Status Apply(const TargetOption& option) {
    if (option.kind == TargetOption::kNvccGencode) return AddGencode(option.value);
    for (const std::string& name : ListItems(option.value)) {
      GPUCC_TRY(ApplyOne(option.kind, name));
    }
    return OkStatus();
  }

  // nvcc's -arch and -code, which mean something only together.
  Status AddNvccPair(StringRef arch_name, const Words& codes) {
    if (!codes.empty()) return AddCodes(arch_name, codes);
    GPUCC_TRY(AddNamed(arch_name));
    if (const std::optional<Arch> arch = ParseArch(arch_name)) {
      Add({*arch, *arch, CodeKind::kPtx});
    }
    return OkStatus();
  }

  std::vector<Target> Finish() {
    if (ptx_for_all_) {
      for (const Target& target : std::vector(targets_)) {
        if (!llvm::is_contained(without_ptx_, target.source_arch)) {
          Add({target.source_arch, target.source_arch, CodeKind::kPtx});
        }
      }
    }
    return targets_;
  }

 private:
  Status ApplyOne(TargetOption::Kind kind, StringRef name) {
    if (kind == TargetOption::kAdd) return AddNamed(name);
    const bool all = name == "all";
    GPUCC_ASSIGN(const Arch arch, all ? Arch() : NamedArch(name));
    if (kind == TargetOption::kAddPtx) {
      ptx_for_all_ |= all;
      std::erase_if(without_ptx_, [&](const Arch& other) { return all || other == arch; });
      if (!all) Add({arch, arch, CodeKind::kPtx});
      return OkStatus();
    }
    const bool ptx = kind == TargetOption::kRemovePtx || KindOf(name) == CodeKind::kPtx;
    if (ptx && all) ptx_for_all_ = false;
    if (ptx && !all) without_ptx_.push_back(arch);
    std::erase_if(targets_, [&](const Target& target) {
      return (target.code == CodeKind::kPtx) == ptx && (all || target.arch == arch);
    });
    return OkStatus();
  }

  Status AddNamed(StringRef name) {
    if (!IsSetName(name)) {
      GPUCC_ASSIGN(const Arch arch, NamedArch(name));
      Add({arch, arch, KindOf(name)});
      return OkStatus();
    }
    GPUCC_ASSIGN(std::vector<Arch> archs, query_(name == "native" ? name : "all"));
    llvm::sort(archs);
    std::optional<Arch> last_major;
    for (const Arch& arch : archs) {
      const bool is_major = arch.number % 10 == 0;
      if (is_major) last_major = arch;
      if (name != "all-major" || is_major || arch == archs.front()) Add({arch, arch});
    }
    if (name != "native" && last_major) Add({*last_major, *last_major, CodeKind::kPtx});
    return OkStatus();
  }

  Status AddGencode(StringRef text) {
    std::string arch;
    Words codes;
    for (const std::string& item : ListItems(ReplaceAll(text, "code=", "code=,"))) {
      if (StringRef name = item; name.consume_front("arch=")) {
        arch = name.str();
      } else if (name != "code=") {
        codes.push_back(item);
      }
    }
    if (arch.empty() || codes.empty()) {
      return Error(Concat("cannot understand '-gencode ", text, "'"),
                   {.hint = "write -gencode arch=compute_80,code=sm_80"});
    }
    return AddCodes(arch, codes);
  }

  Status AddCodes(StringRef arch_name, const Words& codes) {
    GPUCC_ASSIGN(const Arch source_arch, NamedArch(arch_name));
    for (const std::string& code : codes) {
      GPUCC_ASSIGN(const Arch arch, NamedArch(code));
      Add({source_arch, arch, KindOf(code)});
    }
    return OkStatus();
  }

  void Add(const Target& target) {
    if (!llvm::is_contained(targets_, target)) targets_.push_back(target);
  }

  const ArchQuery& query_;
  std::vector<Target> targets_;
  bool ptx_for_all_ = false;
  std::vector<Arch> without_ptx_;
};

struct Resolved {
  std::string plain_arch;  // An -arch that is left for nvcc to expand.
  std::vector<Target> targets;
};

StatusOr<Resolved> Resolve(ArrayRef<TargetOption> options, bool for_nvcc, bool lto,
                           const ArchQuery& query) {
  std::string nvcc_arch;  // As in nvcc, the last -arch wins.
  Words nvcc_codes;
  std::vector<TargetOption> others;
  for (const TargetOption& option : options) {
    if (option.kind == TargetOption::kNvccArch) {
      nvcc_arch = option.value;
    } else if (option.kind == TargetOption::kNvccCode) {
      Append(nvcc_codes, ListItems(option.value));
    } else {
      others.push_back(option);
    }
  }
  // With no option at all, nvcc fills in its default by itself.
  if (!(for_nvcc && options.empty()) &&
      llvm::none_of(options, std::mem_fn(&TargetOption::names_targets))) {
    GPUCC_ASSIGN(const std::vector<Arch> standard, query("default"));
    nvcc_arch = "sm_" + standard.front().ToString();
  }
  if (!nvcc_arch.empty() && !IsSetName(nvcc_arch)) GPUCC_TRY(NamedArch(nvcc_arch).status());
  if (nvcc_arch.empty() && !nvcc_codes.empty()) {
    return Error("-code needs -arch", {.hint = "write -arch=compute_80 -code=sm_80"});
  }

  // What -arch alone stands for varies with the toolkit (sm_90a brings compute_90 along), so nvcc
  // gets it as it is unless other options must act on the result.
  const bool removes = llvm::any_of(others, [](const TargetOption& option) {
    return option.kind == TargetOption::kRemove || option.kind == TargetOption::kRemovePtx;
  });
  const bool plain_arch = for_nvcc && !nvcc_arch.empty() && nvcc_codes.empty() &&
                          (others.empty() || !(removes || lto || IsSetName(nvcc_arch)));
  TargetSet set(query);
  if (!plain_arch && !nvcc_arch.empty()) GPUCC_TRY(set.AddNvccPair(nvcc_arch, nvcc_codes));
  for (const TargetOption& option : others) GPUCC_TRY(set.Apply(option));

  Resolved resolved{plain_arch ? nvcc_arch : "", set.Finish()};
  if (!plain_arch && resolved.targets.empty() && !options.empty()) {
    return Error("the options leave no target to compile for",
                 {.hint = "remove a --no-cuda-gpu-arch, or add a --cuda-gpu-arch"});
  }
  return resolved;
}

}  // namespace

std::optional<Arch> ParseArch(StringRef text) {
  for (const char* prefix : {"sm_", "compute_", "lto_"}) {
    if (text.consume_front(prefix)) break;
  }
  const StringRef digits = text.take_while(llvm::isDigit);
  Arch arch{.suffix = text.drop_front(digits.size()).str()};
  if (digits.size() < 2 || digits.size() > 3 || digits[0] == '0' ||
      !llvm::to_integer(digits, arch.number, 10) || !IsOneOf(arch.suffix, {"", "a", "f"})) {
    return std::nullopt;
  }
  return arch;
}

std::string Target::Name() const {
  if (code == CodeKind::kMachine) return "sm_" + arch.ToString();
  return (code == CodeKind::kPtx ? "compute_" : "lto_") + arch.ToString();
}

std::string Target::ToGencode() const {
  return Concat("--generate-code=arch=compute_", source_arch.ToString(), ",code=", Name());
}

StatusOr<std::vector<TargetOption>> ParseArchsSetting(StringRef text) {
  std::vector<TargetOption> options;
  for (const std::string& item : Split(text, ",; \t")) {
    const std::string lower = StringRef(item).lower();
    StringRef name = lower;
    if (IsSetName(name) || IsAmdTarget(name) || (name.contains('_') && ParseArch(name))) {
      options.push_back({TargetOption::kAdd, lower});
      continue;
    }
    // PyTorch's 8.0 is machine code alone, and CMake's 80 is machine code with PTX.
    const bool machine = !name.consume_back("-virtual");
    const bool ptx = !machine || name.consume_back("+ptx") ||
                     !(name.consume_back("-real") || name.contains('.'));
    const std::optional<Arch> arch = ParseArch(ReplaceAll(name, ".", ""));
    if (!arch) {
      return Error(Concat("'", item, "' in the archs setting is not a GPU target"),
                   {.hint = "write a list such as sm_80,sm_90a or 80-real;90 or 8.0 9.0+PTX"});
    }
    if (machine) options.push_back({TargetOption::kAdd, "sm_" + arch->ToString()});
    if (ptx) options.push_back({TargetOption::kAddPtx, "sm_" + arch->ToString()});
  }
  return options;
}

StatusOr<std::vector<Target>> CudaTargets(ArrayRef<TargetOption> options, const ArchQuery& query) {
  GPUCC_ASSIGN(const Resolved resolved, Resolve(options, /*for_nvcc=*/false, /*lto=*/false, query));
  return resolved.targets;
}

StatusOr<Words> NvccTargetFlags(ArrayRef<TargetOption> options, bool lto, const ArchQuery& query) {
  GPUCC_ASSIGN(const Resolved resolved, Resolve(options, /*for_nvcc=*/true, lto, query));
  Words flags;
  if (!resolved.plain_arch.empty()) flags.push_back("--gpu-architecture=" + resolved.plain_arch);
  for (Target target : resolved.targets) {
    if (lto && target.code == CodeKind::kMachine)
      target = {target.arch, target.arch, CodeKind::kLto};
    flags.push_back(target.ToGencode());
  }

  if (lto && resolved.targets.empty()) flags.emplace_back("--dlink-time-opt");
  return flags;
}

}  // namespace gpucc
