#include "lib/formats/depfile.h"

#include "lib/support/make_quoting.h"
#include "llvm/ADT/StringSet.h"

namespace gpucc {
namespace {

constexpr StringRef kPassTarget = "pass";

// Those of the first rule. Names stay quoted as the compiler wrote them.
Words Prerequisites(StringRef rule) {
  // A colon that no space follows is part of a target's name.
  rule = rule.substr(std::min(rule.find(": "), rule.find(":\n"))).substr(1);
  Words names(1);
  for (size_t i = 0; i < rule.size(); ++i) {
    if (rule[i] == '\n' && (i == 0 || rule[i - 1] != '\\')) break;
    const bool escape = rule[i] == '\\' && i + 1 < rule.size();
    if (escape && rule[i + 1] != '\n') {
      names.back() += rule.substr(i++, 2);
    } else if (escape || llvm::isSpace(rule[i])) {
      if (!names.back().empty()) names.emplace_back();
    } else {
      names.back() += rule[i];
    }
  }
  if (names.back().empty()) names.pop_back();
  return names;
}

}  // namespace

Words PassDepfileOptions(const DepfileOptions& options, const std::string& path) {
  Words words = {options.user_headers_only ? "-MMD" : "-MD", "-MF", path, "-MT", kPassTarget.str()};
  if (options.missing_headers_are_generated) {
    words[0].pop_back();  // -MG needs -M or -MM.
    words.emplace_back("-MG");
  }
  return words;
}

std::string PassRule(ArrayRef<std::string> paths) {
  std::string rule = Concat(kPassTarget, ":");
  for (StringRef path : paths) {
    while (path.consume_front("./")) path = path.ltrim('/');
    rule += " " + QuoteForMake(path);
  }
  return rule + '\n';
}

std::string AsInDepfile(StringRef folder) {
  while (folder.consume_front("./")) folder = folder.ltrim('/');
  if (folder.size() > 1) folder = folder.rtrim('/');
  return folder.empty() ? "." : folder.str();
}

Words PrerequisiteFiles(StringRef rule) {
  Words names = Prerequisites(rule);
  for (std::string& name : names) name = UnquoteFromMake(name);
  return names;
}

std::string MergeDepfiles(ArrayRef<std::string> rules, const DepfileOptions& options,
                          bool from_stdin) {
  std::string text = llvm::join(options.targets, " ") + (options.nvcc_layout ? " :" : ":");
  const StringRef next_line = options.nvcc_layout ? " \\\n    " : " \\\n ";
  std::string phony_rules;
  llvm::StringSet<> seen;
  for (const std::string& rule : rules) {
    for (const std::string& name : Prerequisites(rule)) {
      if (!seen.insert(name).second) continue;
      const bool first = seen.size() == 1;
      text += Concat(first ? " " : next_line, name);
      if (options.phony_targets && (from_stdin || !first))
        phony_rules += Concat(options.nvcc_layout ? "\n" : "", name, ":\n");
    }
  }
  return Concat(text, "\n", phony_rules);
}

}  // namespace gpucc
