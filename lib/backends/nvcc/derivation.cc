#include "lib/backends/nvcc/derivation.h"

#include <malloc.h>

#include "lib/backends/nvcc/pass_requests.h"
#include "lib/formats/depfile.h"
#include "lib/job/pass_steps.h"
#include "lib/prune/vetted.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"

namespace gpucc {
namespace {

// gpucc must also preprocess one pass that gcc runs, as a check. With fewer passes than this, that
// costs as much as derivation saves.
constexpr size_t kMinPasses = 3;
constexpr uint64_t kMemory = 32 << 20;

// A pass's files, and what gpucc's preprocessor made of it. The steps hand it on in their
// arguments.
struct Pass {
  std::string target;
  std::string text_path;
  std::string rule_path;  // Empty if no depfile is wanted.
  std::string messages_path;
  std::string text_hash;  // Empty if gpucc's preprocessor gave up.
  std::string rule_hash;
  std::string why_not_derived;

  // Whether both gcc and gpucc preprocess this pass. The derived passes after it are used only if
  // the two agree on it.
  bool is_check() const { return !text_hash.empty() && !why_not_derived.empty(); }
};

constexpr std::array kFields = {&Pass::target,         &Pass::text_path, &Pass::rule_path,
                                &Pass::messages_path,  &Pass::text_hash, &Pass::rule_hash,
                                &Pass::why_not_derived};

Words AsArguments(ArrayRef<Pass> passes) {
  Words arguments;
  for (const Pass& pass : passes) {
    for (const auto field : kFields) arguments.push_back("pass=" + pass.*field);
  }
  return arguments;
}

std::vector<Pass> PassesOf(const BuiltinCall& call) {
  const Words values = call.Values("pass");
  std::vector<Pass> passes(values.size() / kFields.size());
  for (const auto& [i, value] : llvm::enumerate(values))
    passes[i / kFields.size()].*kFields[i % kFields.size()] = value;
  return passes;
}

Words FilesOf(ArrayRef<Pass> passes) {
  Words files;
  for (const Pass& pass : passes)
    Append(files, {pass.text_path, pass.rule_path, pass.messages_path});
  std::erase(files, "");
  return files;
}

std::string RuleHash(const std::string& rule) { return HashWords(PrerequisiteFiles(rule)); }

// How gcc's output for the pass differs from gpucc's, or empty if it does not.
std::string Disagreement(const Pass& pass) {
  if (!ReadFile(pass.messages_path).value_or("?").empty())
    return Concat("gcc has messages for ", pass.target);
  if (HashFile(pass.text_path).value_or("") != pass.text_hash)
    return Concat("gcc's text for ", pass.target, " is not gpucc's");
  if (!pass.rule_path.empty() && RuleHash(ReadFile(pass.rule_path).value_or("")) != pass.rule_hash)
    return Concat("gcc's list of headers for ", pass.target, " is not gpucc's");
  return "";
}

// Why a pass derived after `earlier` must not be used, or empty.
std::string Doubt(ArrayRef<Pass> earlier) {
  for (const Pass& pass : earlier) {
    if (std::string why = pass.is_check() ? Disagreement(pass) : ""; !why.empty()) return why;
  }
  return "";
}

Step LeftToGcc(Step step, StringRef why) {
  step.hints.remark = Concat("not derived: ", why);
  return step;
}

// The derived pass's files are written already. This keeps them if gcc agreed with gpucc on every
// check, and otherwise expands into gcc's step, which overwrites them.
Status AcceptDerivedPass(BuiltinCall& call) {
  if (const std::string doubt = Doubt(PassesOf(call)); !doubt.empty())
    call.expansion = {LeftToGcc(call.step.candidates[0], doubt)};
  return OkStatus();
}
const Builtin kAccept("derive", AcceptDerivedPass);

Status VerifyDerivedPasses(BuiltinCall& call) {
  const std::vector<Pass> passes = PassesOf(call);
  Words remarks;
  for (const auto& [i, pass] : llvm::drop_begin(llvm::enumerate(passes))) {
    const std::string why_not =
        pass.why_not_derived.empty() ? Doubt(ArrayRef(passes).take_front(i)) : pass.why_not_derived;
    remarks.push_back(
        Concat(pass.target, why_not.empty() ? " agrees" : " is not derived: ", why_not));
    if (const std::string wrong = why_not.empty() ? Disagreement(pass) : ""; !wrong.empty()) {
      return Error(Concat("gpucc does not preprocess '", call.Value("source"), "' as gcc does"),
                   {wrong, "compile this source with --gpucc-derive=0"});
    }
  }
  call.remark = llvm::join(remarks, "; ");
  return OkStatus();
}
const Builtin kVerify("verify derived passes", VerifyDerivedPasses);

// Makes the passes in order, until one is refused: the next would most likely be refused too.
Status Preprocess(const BuiltinCall& call, bool writes, std::vector<Pass>& passes) {
  const Command gcc{call.Values("gcc"), call.step.action.command.environment};
  GPUCC_ASSIGN(preprocess::Preprocessor preprocessor,
               preprocess::Preprocessor::Make({gcc, call.Value("folder")}));
  const auto request = [&](const Pass& pass) {
    return preprocess::Request{call.Value("source"), call.Values(pass.target + "-include"),
                               call.Values(pass.target + "-macro")};
  };
  GPUCC_ASSIGN(const preprocess::Output directives, preprocessor.RunDirectives(request(passes[0])));
  const prune::VettedHeaders vetted(directives.text);
  std::vector<uint64_t> checked;  // As Output::watched, for all the checks.
  for (Pass& pass : passes) {
    preprocess::Request watching = request(pass);
    watching.is_vetted = vetted;
    GPUCC_ASSIGN(const preprocess::Output output, preprocessor.Run(watching));
    const std::string rule =
        PassRule(call.Values("headers") == Words{"user"} ? output.user_headers : output.headers);
    const bool is_derived = &pass != &passes[0] && std::ranges::includes(checked, output.watched);
    if (is_derived && writes) {
      GPUCC_TRY(WriteFile(pass.text_path, output.text));
      if (!pass.rule_path.empty()) GPUCC_TRY(WriteFile(pass.rule_path, rule));
      pass.text_hash = "not needed";
      continue;
    }
    pass.text_hash = HashText(output.text);
    pass.rule_hash = RuleHash(rule);
    if (is_derived) continue;
    pass.why_not_derived = "code outside the vetted headers differs for it";
    std::vector<uint64_t> both;
    std::ranges::set_union(checked, output.watched, std::back_inserter(both));
    checked = std::move(both);
  }
  return OkStatus();
}

// The candidates are gcc's steps for every pass but the first. In verify mode there are none, since
// gcc runs them all anyway.
Status DeriveAllPasses(BuiltinCall& call) {
  const bool verifies = call.step.candidates.empty();
  std::vector<Pass> passes = PassesOf(call);
  const Status refusal = Preprocess(call, !verifies, passes);
  malloc_trim(0);  // Other threads would not reuse what this one has freed.
  for (Pass& pass : passes) {
    if (pass.text_hash.empty()) pass.why_not_derived = Message(refusal);
  }
  if (verifies) {
    const Words arguments = ConcatWords({AsArguments(passes), "source=" + call.Value("source")});
    call.expansion = {kVerify.MakeStep(FilesOf(passes), {}, arguments)};
  }
  for (const Step& by_gcc : call.step.candidates) {
    const auto pass = std::ranges::find(passes, by_gcc.target, &Pass::target);
    if (!pass->why_not_derived.empty()) {
      call.expansion.push_back(LeftToGcc(by_gcc, pass->why_not_derived));
      continue;
    }
    std::vector<Pass> checks;
    std::copy_if(passes.begin(), pass, std::back_inserter(checks), std::mem_fn(&Pass::is_check));
    Step& accept = call.expansion.emplace_back(
        kAccept.MakeStep(FilesOf(checks), by_gcc.action.outputs, AsArguments(checks)));
    accept.target = by_gcc.target;
    accept.candidates = {by_gcc};
  }
  return OkStatus();
}
const Builtin kDerive("derive passes", DeriveAllPasses);

// Orders the passes newest target first, and the host last. Code for a newer target mostly includes
// that for an older one, so gcc's run of the first pass checks as much as possible.
bool CoversMore(const Pass& a, const Pass& b) {
  return StringRef(a.target).split('_').second.compare_numeric(
             StringRef(b.target).split('_').second) > 0;
}

}  // namespace

Status DerivePasses(const NvccContext& context, ArrayRef<const ListedCommand*> listed,
                    Pipeline& pipeline) {
  const GpuJob& job = context.job;
  if (job.settings->derive == Shortcut::kOff || pipeline.preprocessing.size() < kMinPasses ||
      job.mode >= Mode::kPreprocess || !job.stdin_path.empty() || context.listing.host_is_clang) {
    return OkStatus();
  }
  GPUCC_ASSIGN(const PassRequests requests, RequestsFor(context, listed));
  Words arguments = {"source=" + requests.requests[0].source,
                     "folder=" + context.Path("derivation"),
                     job.depfile.user_headers_only ? "headers=user" : "headers=all"};
  Append(arguments, Named("gcc", requests.common.argv));
  std::vector<Pass> passes;
  for (auto [step, request] : llvm::zip_equal(pipeline.preprocessing, requests.requests)) {
    const Words files = step.action.outputs;
    passes.push_back(
        {step.target, files[0], files.size() > 1 ? files[1] : "", SaveMessages(step, job.scratch)});
    Append(arguments, Named(step.target + "-macro", request.macros));
    Append(arguments, Named(step.target + "-include", request.forced_includes));
  }
  llvm::stable_sort(passes, CoversMore);
  Append(arguments, AsArguments(passes));

  Step derive = kDerive.MakeStep({}, {}, arguments);
  derive.action.command.environment = requests.common.environment;
  derive.hints = {.cost = 0.5, .memory = kMemory};
  // gcc runs the first pass in any case, and so at once.
  std::erase_if(pipeline.preprocessing, [&](const Step& step) {
    if (job.settings->derive == Shortcut::kVerify || step.target == passes[0].target) return false;
    Append(derive.action.outputs, derive.candidates.emplace_back(step).action.outputs);
    return true;
  });
  pipeline.preprocessing.insert(pipeline.preprocessing.begin(), std::move(derive));
  return OkStatus();
}

}  // namespace gpucc
