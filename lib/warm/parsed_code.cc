#include "lib/warm/parsed_code.h"

#include "lib/formats/braces.h"
#include "lib/formats/code_lines.h"
#include "lib/formats/generated_c.h"
#include "lib/run/caching_runner.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"

namespace gpucc::warm {
namespace {

// The .gpu file is made for people and for other tools, and is not known to show every attribute.
// So all that could carry one is in the key too.
std::optional<std::string> DigestWithoutPlainBodies(StringRef text) {
  const std::optional<Braces> braces = MatchBraces(text);
  if (!braces) return std::nullopt;
  auto bodies = llvm::make_filter_range(braces->bodies, std::mem_fn(&FunctionBody::is_plain));
  auto body = bodies.begin();
  std::string code;
  code.reserve(text.size());
  ForEachCodeLine(text, [&](const CodeLine& line) {
    const size_t before = code.size();
    for (const char* at = line.text.begin(); at < line.text.end();) {
      while (body != bodies.end() && body->text.end() <= at) ++body;
      const bool meets_body = body != bodies.end() && body->text.begin() < line.text.end();
      // The opening brace stays.
      code.append(at, meets_body ? std::max(at, body->text.begin() + 1) : line.text.end());
      at = meets_body ? body->text.end() : line.text.end();
    }
    if (code.size() > before) code += '\n';
  });
  return HashText(code);
}

}  // namespace

std::optional<ParsedCode> ParsedCode::Read(const Attempt& attempt, const PrefixText& text,
                                           const ProcessResult& so_far) {
  const Step& step = attempt.step;
  const auto writes = [&](StringRef suffix) { return AnyEndsWith(step.action.outputs, suffix); };
  if (!step.hints.is_verified_version || step.hints.has_debug_information || !writes(".ptx") ||
      !writes(".gpu") || writes(".ltoir") || StringRef(so_far.err).contains("error"))
    return std::nullopt;
  const std::optional<std::string> declarations = DigestWithoutPlainBodies(text.text);
  if (!declarations) return std::nullopt;

  ParsedCode code(attempt);
  Words parts = {"parsed code", text.boundaries[0].digest, *declarations};
  for (const std::string& name : step.action.outputs) {
    const std::string& path = code.paths_.emplace_back(JoinPath(attempt.folder, FileName(name)));
    const StatusOr<std::string> written = Exists(path) ? ReadFile(path) : "";
    if (!written.ok()) return std::nullopt;
    code.written_.push_back(*written);
    parts.push_back(HashText(WithoutPositions(WithoutIsolatedFunctions(*written))));
  }
  code.key_ = HashWords(parts);
  code.printed_ = so_far.out + so_far.err;
  return code;
}

bool ParsedCode::RestoreRest() const {
  const std::optional<Words> rests = attempt_->cache.store().Load(key_);
  if (!rests || rests->size() != paths_.size()) return false;
  for (const auto& [path, written, rest] : llvm::zip_equal(paths_, written_, *rests)) {
    // A failure shows when the outputs are delivered.
    if (!rest.empty() && !WriteFile(path, written + rest).ok()) RemoveRegularFile(path);
  }
  return true;
}

void ParsedCode::SaveRest(const ProcessResult& result) const {
  Words rests;
  for (const auto& [path, written] : llvm::zip_equal(paths_, written_)) {
    const auto file = MapFile(path);
    StringRef rest = file.ok() ? (*file)->getBuffer() : "";
    if (!file.ok() || !rest.consume_front(written) || rest.contains("\n# ")) return;
    rests.emplace_back(rest);
  }
  if (result.out + result.err == printed_ && attempt_->cache.tools().CheckUnchanged().ok() &&
      UndeclaredOutput(attempt_->plan, attempt_->step, started_).empty())
    attempt_->cache.store().Save(key_, rests);
}

}  // namespace gpucc::warm
