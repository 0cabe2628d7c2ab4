#include "lib/warm/parsed_code.h"

#include "lib/formats/braces.h"
#include "lib/formats/code_lines.h"
#include "lib/formats/source_positions.h"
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

// Of the outputs in the attempt's folder, other than the PTX.
std::optional<std::string> DigestOfGenerated(const Attempt& attempt) {
  Words digests;
  for (const std::string& path : attempt.step.action.outputs) {
    if (path.ends_with(".ptx")) continue;
    const auto file = MapFile(JoinPath(attempt.folder, FileName(path)));
    if (!file.ok()) return std::nullopt;
    digests.push_back(HashText(WithoutPositions((*file)->getBuffer())));
  }
  return HashWords(digests);
}

}  // namespace

std::optional<ParsedCode> ParsedCode::Read(const Attempt& attempt, const PrefixText& text,
                                           const ProcessResult& so_far) {
  const Step& step = attempt.step;
  const auto output = [&](StringRef extension) {
    return llvm::find_if(step.action.outputs, [&](StringRef p) { return p.ends_with(extension); });
  };
  const auto none = step.action.outputs.end();
  if (!step.hints.is_verified_version || step.hints.has_debug_information ||
      output(".ptx") == none || output(".gpu") == none || output(".ltoir") != none ||
      StringRef(so_far.err).contains("error"))
    return std::nullopt;
  const std::optional<std::string> generated = DigestOfGenerated(attempt);
  const std::optional<std::string> declarations = DigestWithoutPlainBodies(text.text);
  if (!generated || !declarations) return std::nullopt;

  Key key(Key::kReadsInputs, "");
  key.Add({"parsed code", HashWords({text.boundaries[0].digest, *generated, *declarations})});
  ParsedCode code(attempt,
                  {.key = key, .identity = attempt.plan.identity + " parsed", .is_local = true});
  code.ptx_ = {JoinPath(attempt.folder, FileName(*output(".ptx")))};
  code.generated_ = *generated;
  code.printed_ = so_far.out + so_far.err;
  return code;
}

bool ParsedCode::RestorePtx() const {
  const Lookup lookup = attempt_->cache.FindStep(query_);
  return lookup.result && Restore(*lookup.result, ptx_).ok();
}

void ParsedCode::SavePtx(const ProcessResult& result) const {
  if (result.out + result.err == printed_ && DigestOfGenerated(*attempt_) == generated_ &&
      UndeclaredOutput(attempt_->plan, attempt_->step, started_).empty())
    attempt_->cache.SaveStep(query_, {ptx_, {}, started_});
}

}  // namespace gpucc::warm
