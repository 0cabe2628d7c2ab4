#include "driver/manual/contents.h"

#include "lib/options/nvcc_wrapper_dialect.h"

namespace gpucc {
namespace {

using enum Role;

struct OptionGroup {
  const char* title;
  const char* introduction;
  std::vector<Role> roles;
};

// The last group takes every role that no other has.
std::vector<OptionGroup> OptionGroups() {
  return {
      {"What to produce", "", {kMode, kSide, kOutput, kLanguage, kSycl, kKeep}},
      {"Targets and linking", "", {kTarget, kRelocatable, kDeviceLto, kRuntime}},
      {"Options for one tool", "", {kToolList, kToolWord, kHostList, kNvccByName}},
      {"nvcc's options", "", {kNvcc, kNvccWhole, kHostAndNvcc}},
      {"gpucc's own options", "", {kSetting, kPrintPlan, kPrintCommands}},
      {"Host options",
       "Options that this page lacks go to the host compiler too.",
       {kStandard, kMacro, kForcedInclude, kIncludePath, kPreprocessorList, kPreprocessOutput,
        kDepfile, kLink, kLinkInput, kHost, kInformation}},
      {"Other GPU options", "", {}},
  };
}

// For an option with no help of its own.
std::string RoleText(const OptionSpec& spec) {
  const StringRef detail = spec.detail;
  switch (spec.role) {
    case kOutput:
      return "the output file";
    case kLanguage:
      return "the same as -x";
    case kNvccWhole:
      return "nvcc then runs whole, without the cache";
    case kHostAndNvcc:
      return "for the host compiler too";
    case kToolList:
    case kHostList:
      return spec.form == Form::kSeparate ? "one option for the host compiler"
                                          : "options for that tool, separated by commas";
    case kSetting:
      return detail.empty() ? "a setting" : Concat("the setting ", detail);
    case kNoEffect:
      return "no effect with nvcc";
    case kClangOnly:
      return Concat("as in clang, and refused with nvcc", detail.empty() ? "" : ": ", detail);
    case kRelocatable:
      return detail.empty() ? "true or false, as in nvcc" : Concat("the same as -rdc=", detail);
    case kSide:
      return "both sides, which is the default";
    case kMode:
    case kKeep:
      return spec.name().starts_with("--") ? "as in nvcc" : "as in gcc";
    default:
      break;
  }
  if (detail.starts_with("-") && detail != spec.name()) return Concat("the same as ", detail);
  return spec.concerns_gpu() ? "as in nvcc" : "as in the host compiler";
}

ManualEntry OptionEntry(const OptionSpec& spec) {
  ManualEntry entry{.text = *spec.help == '\0' ? RoleText(spec) : spec.help};
  for (const std::string& spelling : Split(spec.spellings, " "))
    entry.terms.push_back(Usage(spec, spelling));
  return entry;
}

std::vector<ManualSection> OptionSections() {
  const std::vector<OptionGroup> groups = OptionGroups();
  std::vector<ManualSection> sections;
  sections.reserve(groups.size());
  for (const OptionGroup& group : groups) sections.push_back({group.title, group.introduction});
  for (const OptionSpec& spec : OptionTable()) {
    const auto group = std::find_if(groups.begin(), groups.end() - 1, [&](auto& g) {
      return llvm::is_contained(g.roles, spec.role);
    });
    std::vector<ManualEntry>& entries = sections[group - groups.begin()].entries;
    ManualEntry entry = OptionEntry(spec);
    const auto same = llvm::find_if(entries, [&](auto& e) { return e.text == entry.text; });
    if (same == entries.end()) {
      entries.push_back(std::move(entry));
    } else {
      Append(same->terms, entry.terms);
    }
  }
  return sections;
}

}  // namespace

std::vector<ManualSection> ManualSections() {
  ManualSection names{"Names",
                      "",
                      {{{"gpucc"}, "takes gcc's command line"},
                       {{"gpu++"}, "takes g++'s"},
                       {{"gpucc-nvcc", "gpucc /path/to/nvcc"}, "takes nvcc's"},
                       {{"nvcc_wrapper"}, "a link of this name compiles all C++ as CUDA"}}};
  ManualSection subcommands{"Subcommands", "A subcommand must be the first word."};
  for (const Subcommand& subcommand : Subcommands())
    subcommands.entries.push_back({{"gpucc " + Usage(subcommand)}, subcommand.help});
  ManualSection settings{"Settings",
                         "The flag wins over the variable, and that over a line 'name = value' in "
                         ".gpucc.conf or another settings file."};
  for (const SettingSpec& spec : SettingTable()) {
    const std::string variable = "GPUCC_" + ReplaceAll(StringRef(spec.name).upper(), "-", "_");
    settings.entries.push_back({{Usage(spec), variable}, spec.help});
  }
  ManualSection wrapper{"nvcc_wrapper's options", "They work under every name but gpucc-nvcc."};
  for (const WrapperOptionSpec& spec : WrapperOptionTable())
    wrapper.entries.push_back({{spec.name}, spec.help});

  std::vector<ManualSection> sections = {names, subcommands, settings};
  llvm::append_range(sections, OptionSections());
  sections.push_back(wrapper);
  return sections;
}

std::string Usage(const OptionSpec& spec, StringRef spelling) {
  if (spec.form == Form::kFlag) return spelling.str();
  if (spec.form == Form::kPrefix) return Concat(spelling, "...");
  if (spec.form == Form::kPrefixAndSeparate) return Concat(spelling, "... VALUE");
  return Concat(spelling, spec.form == Form::kEqualsOrSeparate ? "=" : " ", "VALUE");
}

std::string Usage(const SettingSpec& spec) {
  return Concat("--gpucc-", spec.name, "=", spec.values);
}

std::string Usage(const Subcommand& subcommand) {
  return Concat(subcommand.name, *subcommand.usage == '\0' ? "" : " ", subcommand.usage);
}

}  // namespace gpucc
