#include "lib/backends/nvcc/pass_requests.h"

namespace gpucc {
namespace {

bool IsInAll(ArrayRef<const ListedCommand*> passes, const std::string& word) {
  return llvm::all_of(passes, [&](auto* pass) { return llvm::is_contained(pass->argv, word); });
}

StatusOr<Words> IncludedNames(ArrayRef<std::string> options) {
  Words names;
  for (size_t i = 0; i < options.size(); ++i) {
    StringRef option = options[i];
    if (IsOneOf(option, {"-include", "--include"}) && i + 1 < options.size()) {
      names.push_back(options[++i]);
    } else if (option.consume_front("--include=") || option.consume_front("-include")) {
      names.push_back(option.str());
    } else {
      return Error(Concat("only gcc can carry out ", option));
    }
  }
  return names;
}

}  // namespace

StatusOr<PassRequests> RequestsFor(const NvccContext& context,
                                   ArrayRef<const ListedCommand*> passes) {
  const HostShim& shim = context.query.shim;
  PassRequests result;
  for (const ListedCommand* pass : passes) {
    preprocess::Request request{.source = shim.source};
    Words options;
    Words includes;
    const Words& argv = pass->argv;
    for (size_t i = 1; i < argv.size(); ++i) {
      const std::string& word = argv[i];
      if (word == "-o") {
        ++i;
      } else if (word == "-include" && i + 1 < argv.size()) {
        Append(includes, {word, argv[++i]});
      } else if (word.starts_with("-D") && word != "-D" && !IsInAll(passes, word)) {
        request.macros.push_back(word.substr(2));
      } else if (StartsWithAny(word, {"-include", "--include", "-imacros", "--imacros"}) ||
                 (word.starts_with("-Wp,") && ContainsAny(word, {"-include", "-imacros"}))) {
        return Error(Concat("only gcc can carry out ", word));
      } else if (word != shim.SourcePlaceholder()) {
        options.push_back(word);
      }
    }
    GPUCC_ASSIGN(request.forced_includes, IncludedNames(shim.Substitute(includes)));
    result.requests.push_back(std::move(request));
    const Command command = context.PreprocessCommand(options);
    if (pass == passes.front()) result.common = command;
    if (command.argv != result.common.argv) return Error("nvcc's passes differ in their options");
  }
  return result;
}

}  // namespace gpucc
