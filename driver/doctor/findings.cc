#include "driver/doctor/findings.h"

#include "lib/support/json_text.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace gpucc {
namespace {

namespace json = llvm::json;

constexpr unsigned kNameWidth = 24;

const char* NameOf(Verdict verdict) {
  constexpr const char* kNames[] = {"ok", "absent", "warning", "problem"};
  return kNames[static_cast<int>(verdict)];
}

std::string Row(StringRef name, StringRef text) {
  const std::string indented = ReplaceAll(text, "\n", "\n" + std::string(kNameWidth + 2, ' '));
  return Concat("  ", llvm::left_justify(name, kNameWidth), indented, "\n");
}

std::string Describe(const Observation& observation) {
  Words parts = {observation.text, observation.version,
                 observation.path.empty() ? "" : "at " + observation.path,
                 observation.origin.empty() ? "" : Concat("(from ", observation.origin, ")")};
  std::erase(parts, "");
  return llvm::join(parts, " ");
}

std::string Counted(size_t count, StringRef noun) {
  return Concat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace

void Findings::Add(StringRef name, Observation observation, Verdict verdict) {
  findings_.push_back({section_, name.str(), verdict, std::move(observation), {}});
}

bool Findings::Check(StringRef name, const Status& status, Verdict verdict) {
  if (status.ok()) return true;
  const auto [rest, hint] = Message(status).rsplit("\nhint: ");
  const auto [what, note] = rest.split("\nnote: ");
  Add(name, {what.str()}, verdict);
  // An error of the system comes with no remedy of its own.
  findings_.back().advice = {
      note.str(), hint.empty() ? "repair what the message names, or choose another with a setting"
                               : hint.str()};
  return false;
}

size_t Findings::Count(Verdict verdict) const {
  return llvm::count_if(findings_,
                        [&](const Finding& finding) { return finding.verdict == verdict; });
}

std::string Findings::Text() const {
  std::string text;
  StringRef section;
  for (const Finding& finding : findings_) {
    if (finding.section != section)
      text += Concat(section.empty() ? "" : "\n", finding.section, "\n");
    section = finding.section;
    std::string lines = Describe(finding.observation);
    if (finding.verdict != Verdict::kOk) lines = Concat(NameOf(finding.verdict), ": ", lines);
    if (finding.verdict >= Verdict::kWarning) {
      if (!finding.advice.note.empty()) lines += "\nnote: " + finding.advice.note;
      lines += "\nhint: " + finding.advice.hint;
    }
    text += Row(finding.name, lines);
  }
  return Concat(text, "\n", Counted(Count(Verdict::kProblem), "problem"), ", ",
                Counted(Count(Verdict::kWarning), "warning"), "\n");
}

std::string Findings::Json() const {
  json::Array list;
  for (const auto& [section, name, verdict, observation, advice] : findings_) {
    json::Object object{{"section", section}, {"name", name}, {"status", NameOf(verdict)}};
    for (const auto& [key, value] : {std::pair{"text", observation.text},
                                     {"version", observation.version},
                                     {"path", observation.path},
                                     {"origin", observation.origin},
                                     {"note", advice.note},
                                     {"hint", advice.hint}}) {
      if (!value.empty()) object[key] = JsonText(value);
    }
    list.push_back(std::move(object));
  }
  const json::Value report =
      json::Object{{"ok", Count(Verdict::kProblem) == 0}, {"findings", std::move(list)}};
  return llvm::formatv("{0:2}\n", report).str();
}

}  // namespace gpucc
