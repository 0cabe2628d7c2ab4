#include "driver/doctor/doctor_command.h"

#include "driver/doctor/checks.h"
#include "driver/subcommand_words.h"
#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

struct Section {
  const char* name;
  bool is_back_end;
  void (*check)(const Examination&);
};

constexpr Section kSections[] = {
    {"settings", false, CheckSettings}, {"host", false, CheckHost},
    {"cuda", true, CheckCuda},          {"hip", true, CheckHip},
    {"sycl", true, CheckSycl},          {"cluster", true, CheckCluster},
};

Status CheckWords(const SubcommandWords& given) {
  const Advice advice = {
      .hint = "write 'gpucc doctor', then any of --json, host, cuda, hip, sycl and cluster"};
  if (!given.output.empty()) return Error("'gpucc doctor' does not take '-o'", advice);
  if (given.values.contains("--json") && !given.values.at("--json").empty())
    return Error("--json takes no value", advice);
  for (const std::string& word : given.inputs) {
    if (llvm::none_of(kSections, [&](const Section& section) { return word == section.name; })) {
      return Error(Concat("'gpucc doctor' has no section '", word, "'"), advice);
    }
  }
  return OkStatus();
}

Findings Examine(const SubcommandWords& given) {
  Findings findings;
  findings.Begin("gpucc");
  findings.Add("program", {"gpucc", GPUCC_VERSION, OwnExecutable()});
  StatusOr<TempDir> folder = TempDir::Create();
  if (!findings.Check("temporary folder", folder.status())) return findings;
  const Prober prober(*std::move(folder), given.settings);

  findings.Begin("settings");
  const StatusOr<Settings> settings = LoadSettings(given.settings);
  if (!findings.Check("reading", settings.status())) return findings;
  for (const Section& section : kSections) {
    const bool is_named = llvm::is_contained(given.inputs, section.name);
    if (WasInterrupted() || (section.is_back_end && !is_named && !given.inputs.empty())) continue;
    findings.Begin(section.name);
    section.check({*settings, prober, findings, is_named});
  }
  return findings;
}

}  // namespace

Status RunDoctorCommand(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(SubcommandWords given,
               ReadSubcommandWords("doctor", words, {"--json", "--cuda-path", "--rocm-path"}));
  GPUCC_TRY(CheckWords(given));
  for (const auto& [flag, value] : given.values) {
    if (flag != "--json") given.settings.push_back({flag.substr(2), value, flag});
  }
  CatchInterrupts();
  const Findings findings = Examine(given);
  if (WasInterrupted()) return Reported(1);
  GPUCC_TRY(WriteFileAtomically(
      "-", given.values.contains("--json") ? findings.Json() : findings.Text()));
  return findings.Count(Verdict::kProblem) == 0 ? OkStatus() : Reported(1);
}

}  // namespace gpucc
