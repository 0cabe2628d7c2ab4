#include "lib/backends/nvcc/derivation.h"

#include <malloc.h>

#include <memory>
#include <mutex>

#include "lib/backends/depfile.h"
#include "lib/backends/nvcc/pass_requests.h"
#include "lib/prune/vetted.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"

namespace gpucc {
namespace {

using Decision = StatusOr<std::optional<Step>>;

// With fewer, the pass that gpucc makes for the check costs as much as it saves.
constexpr size_t kMinPasses = 3;

constexpr uint64_t kMemory = 32 << 20;
constexpr const char* kVerifyStep = "verify derived passes";

struct Pass {
  enum Role { kLeftToGcc, kCheck, kDerived };

  Step step;  // As gcc runs it. Its outputs are the text, and any depfile.
  preprocess::Request request;
  Role role = kLeftToGcc;
  std::string why_not_derived;
  std::string text_hash;
  std::string rule;

  // These follow from gcc's run.
  bool has_messages = false;
  std::optional<std::string> disagreement;
};

// Empty if gcc has made of the pass just what gpucc has.
std::string Disagreement(const Pass& pass) {
  if (pass.has_messages) return Concat("gcc has messages for ", pass.step.target);
  const Words& files = pass.step.outputs;
  if (HashFile(files[0]).value_or("") != pass.text_hash) {
    return Concat("gcc's text for ", pass.step.target, " is not gpucc's");
  }
  if (!pass.rule.empty() && MergeDepfiles({ReadFile(files[1]).value_or("")}, {}, false) !=
                                MergeDepfiles({pass.rule}, {}, false)) {
    return Concat("gcc's list of headers for ", pass.step.target, " is not gpucc's");
  }
  return "";
}

class Derivation {
 public:
  // gcc runs the first of `passes` in any case.
  Derivation(std::vector<Pass> passes, const GpuJob& job)
      : passes_(std::move(passes)),
        user_headers_only_(job.depfile.user_headers_only),
        writes_(job.settings->derive == Shortcut::kOn) {}

  const std::vector<Pass>& passes() const { return passes_; }

  Status Run(const preprocess::Gcc& gcc) {
    StatusOr<preprocess::Preprocessor> preprocessor = preprocess::Preprocessor::Make(gcc);
    if (!preprocessor.ok()) return GiveUp(preprocessor.status());
    const StatusOr<preprocess::Output> survey = preprocessor->Survey(passes_[0].request);
    if (!survey.ok()) return GiveUp(survey.status());
    const prune::VettedHeaders vetted(survey->text);
    for (Pass& pass : passes_) {
      pass.request.is_vetted = vetted;
      const StatusOr<preprocess::Output> output = preprocessor->Run(pass.request);
      // The next pass would most likely be refused for the same reason.
      if (!output.ok()) return GiveUp(output.status());
      GPUCC_TRY(Take(*output, pass));
    }
    return OkStatus();
  }

  void NoteMessages(size_t index) { passes_[index].has_messages = true; }

  // The passes that vouch for a derived one.
  auto ChecksBefore(size_t index) {
    return llvm::make_filter_range(llvm::MutableArrayRef(passes_).take_front(index),
                                   [](const Pass& pass) { return pass.role == Pass::kCheck; });
  }

  // Once gcc has run those: why the derived pass must not be used, or empty.
  std::string Doubt(size_t index) {
    const std::scoped_lock lock(mutex_);
    for (Pass& check : ChecksBefore(index)) {
      if (!check.disagreement) check.disagreement = Disagreement(check);
      if (!check.disagreement->empty()) return *check.disagreement;
    }
    return "";
  }

 private:
  Status GiveUp(const Status& reason) {
    for (Pass& pass : passes_) {
      if (pass.role == Pass::kLeftToGcc) pass.why_not_derived = Message(reason);
    }
    return OkStatus();
  }

  Status Take(const preprocess::Output& output, Pass& pass) {
    const Words& files = pass.step.outputs;
    if (files.size() > 1) {
      pass.rule = PassRule(user_headers_only_ ? output.user_headers : output.headers);
    }
    if (&pass != &passes_[0] && std::ranges::includes(checked_, output.watched)) {
      pass.role = Pass::kDerived;
    } else {
      pass.role = Pass::kCheck;
      pass.why_not_derived = "code outside the vetted headers differs for it";
      std::vector<uint64_t> both;
      std::ranges::set_union(checked_, output.watched, std::back_inserter(both));
      checked_ = std::move(both);
    }
    if (pass.role == Pass::kCheck || !writes_) {
      pass.text_hash = HashText(output.text);
      return OkStatus();
    }
    GPUCC_TRY(WriteFile(files[0], output.text));
    return pass.rule.empty() ? OkStatus() : WriteFile(files[1], pass.rule);
  }

  std::vector<Pass> passes_;
  bool user_headers_only_;
  bool writes_;
  std::vector<uint64_t> checked_;  // As Output::watched, for all the checks.
  std::mutex mutex_;
};

Step RealStep(const std::shared_ptr<Derivation>& derivation, size_t index,
              StringRef why_not_derived = "") {
  Step step = derivation->passes()[index].step;
  step.interpret = [=, earlier = step.interpret](ProcessResult& result) {
    if (!result.out.empty() || !result.err.empty()) derivation->NoteMessages(index);
    return earlier(result);
  };
  if (!why_not_derived.empty()) step.remark = Concat("not derived: ", why_not_derived);
  return step;
}

Decision Choose(const std::shared_ptr<Derivation>& derivation, size_t index) {
  const Pass& pass = derivation->passes()[index];
  if (pass.role != Pass::kDerived) return RealStep(derivation, index, pass.why_not_derived);
  Step step{"derive", pass.step.target};
  for (const Pass& check : derivation->ChecksBefore(index)) {
    step.inputs.push_back(check.step.outputs[0]);
  }
  step.outputs = pass.step.outputs;
  step.action = [=]() -> Decision {
    const std::string doubt = derivation->Doubt(index);
    if (doubt.empty()) return std::nullopt;
    return RealStep(derivation, index, doubt);
  };
  return step;
}

// Gives a step that only says what was compared.
Decision Verify(const std::shared_ptr<Derivation>& derivation, const std::string& source) {
  Words remarks;
  for (const auto& [index, pass] : llvm::drop_begin(llvm::enumerate(derivation->passes()))) {
    const std::string why_not =
        pass.role == Pass::kDerived ? derivation->Doubt(index) : pass.why_not_derived;
    remarks.push_back(
        Concat(pass.step.target, why_not.empty() ? " agrees" : " is not derived: ", why_not));
    if (!why_not.empty()) continue;
    if (const std::string disagreement = Disagreement(pass); !disagreement.empty()) {
      return Error(Concat("gpucc does not preprocess '", source, "' as gcc does"),
                   {disagreement, "compile this source with --gpucc-derive=0"});
    }
  }
  Step report = InternalStep(kVerifyStep, {}, {}, OkStatus);
  report.remark = llvm::join(remarks, "; ");
  return report;
}

// Code for a newer target mostly adds to that for an older one, and the host's stands apart.
bool CoversMore(const Pass& a, const Pass& b) {
  const auto rank = [](const Pass& pass) { return StringRef(pass.step.target).split('_').second; };
  return rank(a).compare_numeric(rank(b)) > 0;
}

bool IsWorthTrying(const NvccContext& context, size_t passes) {
  const GpuJob& job = context.job;
  return job.settings->derive != Shortcut::kOff && passes >= kMinPasses &&
         job.mode < Mode::kPreprocess && job.stdin_path.empty() && !context.listing.host_is_clang;
}

}  // namespace

void DerivePasses(const NvccContext& context, ArrayRef<const ListedCommand*> listed, Plan& plan) {
  if (!IsWorthTrying(context, listed.size())) return;
  const StatusOr<PassRequests> requests = RequestsFor(context, listed);
  if (!requests.ok()) {
    plan.remarks.push_back(Concat("no pass is derived: ", Message(requests.status())));
    return;
  }
  std::vector<Pass> passes;
  for (const auto& [step, request] : llvm::zip(plan.steps, requests->requests)) {
    passes.push_back({step, request});
  }
  llvm::sort(passes, CoversMore);
  const auto derivation = std::make_shared<Derivation>(std::move(passes), context.job);
  const bool verifies = context.job.settings->derive == Shortcut::kVerify;
  const std::string folder = context.Path("derivation");
  Words all_outputs = {folder};
  for (const auto& [index, pass] : llvm::enumerate(derivation->passes())) {
    const Words& outputs = pass.step.outputs;
    Step& step = *llvm::find_if(plan.steps, [&](auto& other) { return other.outputs == outputs; });
    all_outputs.push_back(outputs[0]);
    if (index == 0 || verifies) {
      step = RealStep(derivation, index);
    } else {
      step.inputs = {folder};
      step.action = std::bind_front(Choose, derivation, index);
    }
  }
  plan.steps.push_back(InternalStep(
      "derive passes", {}, {folder}, [=, gcc = preprocess::Gcc(requests->common, folder)] {
        const Status status = derivation->Run(gcc);
        malloc_trim(0);  // Other threads would not reuse what this one has freed.
        return status;
      }));
  plan.steps.back().cost = 0.5;
  plan.steps.back().memory = kMemory;
  if (verifies) {
    plan.steps.push_back({.name = kVerifyStep,
                          .inputs = all_outputs,
                          .action = std::bind_front(Verify, derivation, context.job.source)});
  }
}

}  // namespace gpucc
