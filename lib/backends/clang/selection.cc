#include "lib/backends/clang/selection.h"

#include <set>

namespace gpucc {
namespace {

using Commands = std::vector<ClangCommand>;

// False if the command is no compiler.
bool SetAction(ClangCommand& command, StringRef action) {
  const auto word = llvm::find_if(command.argv, [](StringRef word) {
    return IsOneOf(word, {"-emit-obj", "-S", "-emit-llvm-bc", "-emit-llvm", "-E"});
  });
  if (!command.IsCompiler() || word == command.argv.end()) return false;
  *word = action.str();
  return true;
}

// Keeps `last` and the commands that lead to it.
void KeepUpTo(Commands& commands, size_t last) {
  commands.resize(last + 1);
  std::set<std::string> needed(commands.back().inputs.begin(), commands.back().inputs.end());
  for (size_t i = last; i-- > 0;) {
    if (llvm::any_of(commands[i].outputs, [&](auto& path) { return needed.contains(path); })) {
      needed.insert(commands[i].inputs.begin(), commands[i].inputs.end());
    } else {
      commands.erase(commands.begin() + static_cast<ptrdiff_t>(i));
    }
  }
}

// Makes a front end that needs no other command's result.
ClangCommand StandingAlone(ClangCommand pass, const GpuJob& job) {
  SetAction(pass, job.mode == Mode::kSyntaxOnly ? "-fsyntax-only" : "-E");
  const std::string text = Concat(job.scratch, "/", pass.target, ".ii");
  Words argv;
  for (const std::string& word : pass.argv) {
    if (llvm::is_contained(pass.inputs, word)) {
      argv.pop_back();  // The option that names it.
    } else if (!argv.empty() && argv.back() == "-o") {
      argv.push_back(text);
    } else if (!word.starts_with("-fsycl-int-") && (word != "-v" || pass.target == "host")) {
      argv.push_back(word);
    }
  }
  if (job.mode == Mode::kPreprocess)
    Append(argv, job.invocation->WordsOf({Argument::kPreprocessOutput}));
  return {argv, pass.target, {}, job.mode == Mode::kSyntaxOnly ? Words{} : Words{text}};
}

Commands Passes(const Commands& commands, const GpuJob& job) {
  Commands passes;
  for (const Side side : {Side::kHost, Side::kDevice}) {
    const Side wanted = job.invocation->cuda.side;
    for (const ClangCommand& command : commands) {
      if (command.IsFrontEnd() && (wanted == Side::kBoth || wanted == side) &&
          (command.target == "host") == (side == Side::kHost)) {
        passes.push_back(StandingAlone(command, job));
      }
    }
  }
  return passes;
}

bool GivesResult(const ClangCommand& command, const GpuJob& job) {
  if (job.mode == Mode::kPtx) return command.IsFrontEnd() && command.target != "host";
  if (job.mode == Mode::kCubin && job.language == GpuLanguage::kCuda) return command.IsPtxas();
  return job.mode <= Mode::kCubin && llvm::is_contained(command.outputs, job.scratch + "/fatbin");
}

}  // namespace

Status FitToCudaTargets(Commands& commands, ArrayRef<Target> targets, const std::string& scratch) {
  Commands fitted;
  Words images;
  Words files;
  for (ClangCommand& command : commands) {
    if (command.IsFatbinary()) {
      if (images.size() != targets.size())
        return Error("gpucc cannot find every target among the commands that clang lists");
      std::erase_if(command.argv, [](StringRef word) { return word.starts_with("--image"); });
      Append(command.argv, images);
      command.inputs = files;
    }
    if (!command.IsPtxas() || command.inputs.size() != 1) {
      fitted.push_back(command);
      continue;
    }
    for (const Target& target : targets) {
      if (command.target != "sm_" + target.source_arch.ToString()) continue;
      const bool machine = target.code == CodeKind::kMachine;
      ClangCommand ptxas = command;
      if (machine && target.arch != target.source_arch) {
        ptxas.target = "sm_" + target.arch.ToString();
        std::ranges::replace(ptxas.argv, command.target, ptxas.target);
        ptxas.Rename(command.outputs[0],
                     Concat(scratch, "/", command.target, ".", ptxas.target, ".cubin"));
      }
      if (machine) fitted.push_back(ptxas);
      files.push_back(machine ? ptxas.outputs[0] : ptxas.inputs[0]);
      images.push_back(Concat("--image3=kind=", machine ? "elf" : "ptx",
                              ",sm=", target.arch.ToString(), ",file=", files.back()));
    }
  }
  commands = std::move(fitted);
  return OkStatus();
}

Status FitToMode(Commands& commands, const GpuJob& job) {
  Status unavailable = Error(Concat("this kind of output cannot be had for '", job.source, "'"),
                             {Concat("with these options, the ", NameOf(job.language),
                                     " compiler has no step that gives it"),
                              "compile to an object with -c"});
  if (job.mode == Mode::kObject) return OkStatus();
  if (job.mode >= Mode::kSyntaxOnly) {
    commands = Passes(commands, job);
    return commands.empty() ? unavailable : OkStatus();
  }
  if (job.mode == Mode::kAssembly)
    return SetAction(commands.back(), "-S") ? OkStatus() : unavailable;

  const auto gives = [&](const ClangCommand& command) { return GivesResult(command, job); };
  const auto count = llvm::count_if(commands, gives);
  if (count == 0 || job.language == GpuLanguage::kSycl) return unavailable;
  if (count > 1) {
    return Error("this kind of output holds one target, and there are several",
                 {.hint = "name one target, or use --fatbin"});
  }
  KeepUpTo(commands, llvm::find_if(commands, gives) - commands.begin());
  if (job.mode == Mode::kPtx)
    SetAction(commands.back(), job.invocation->HasFlag("-emit-llvm") ? "-emit-llvm" : "-S");
  return OkStatus();
}

}  // namespace gpucc
