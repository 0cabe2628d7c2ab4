#include "lib/backends/nvcc/listing_checks.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// The program of the first preprocessing pass, as the listing spells it.
std::string ListedHostCompiler(StringRef text) {
  for (const Words& argv : ReadShellScript(text).commands) {
    if (llvm::is_contained(argv, "-E")) return argv[0];
  }
  return "";
}

// Gives a fallback if nvcc has put a placeholder where gpucc would not replace it, or left one out.
// The user's options would then be lost.
std::optional<Fallback> CheckPlaceholders(const Listing& listing, const HostShim& shim) {
  for (const ListedCommand& listed : listing.commands) {
    const bool preprocesses = listed.tool == ListedCommand::kPreprocess;
    const int expected =
        preprocesses ? 3 : static_cast<int>(listed.tool == ListedCommand::kHostCompile);
    if ((!shim.only_files && llvm::count_if(listed.argv, HostShim::HasPlaceholder) != expected) ||
        (preprocesses && !llvm::is_contained(listed.argv, shim.SourcePlaceholder()))) {
      return Fallback{"", Concat("nvcc passes the host options to ", FileName(listed.argv[0]),
                                 " in a new way")};
    }
  }
  return std::nullopt;
}

// A full hit starts no nvcc, so the cache key rests on gpucc's own parsing of nvcc's command line.
// If nvcc's listing shows that it understood the line differently, nvcc must run whole.
std::optional<Fallback> CheckReadingOfLine(const GpuJob& job, const Listing& listing) {
  const Words& pass = listing.Find(ListedCommand::kPreprocess)->argv;
  const StatusOr<Command> host = listing.script.CommandFor({pass[0]}, job.scratch);
  const std::string& expected = job.host.words[0];
  if (!host.ok() || FileName(pass[0]) != FileName(expected) || !IsSameFile(host->argv[0], expected))
    return Fallback{"", Concat("nvcc chooses an unexpected host compiler: ", pass[0])};

  for (const std::string& word : job.invocation->nvcc_line->forwarded) {
    if (!word.starts_with("-Wl,") && !llvm::is_contained(pass, word))
      return Fallback{word, "gpucc does not know it, and nvcc does not forward it"};
  }
  if (const ListedCommand* compile = listing.Find(ListedCommand::kHostCompile)) {
    const HostTraits listed = TraitsOf(ArrayRef(compile->argv).drop_front());
    const HostTraits& assumed = job.traits;
    if (listed.lto != assumed.lto || (listed.debug && !assumed.debug) ||
        (listed.native && !assumed.native) ||
        (listed.needs_real_output && !assumed.needs_real_output)) {
      return Fallback{"", "nvcc gives the host compiler options that are not on the line"};
    }
  }
  return std::nullopt;
}

}  // namespace

std::variant<Listing, Fallback> ReadListing(const GpuJob& job, const NvccQuery& query,
                                            StringRef text) {
  const bool only_preprocesses = job.mode >= Mode::kPreprocess;
  if (const std::string& word = job.invocation->cuda.needs_whole_nvcc;
      !word.empty() && !only_preprocesses)
    return Fallback{word, "only nvcc can carry it out"};
  const bool is_nvcc_line = job.invocation->nvcc_line.has_value();
  StatusOr<Listing> listing = (only_preprocesses ? ParsePreprocessPasses : ParseListing)(
      text, is_nvcc_line ? ListedHostCompiler(text) : query.shim.Program(), job.scratch);
  if (!listing.ok()) return Fallback{"", Message(listing.status()).str()};
  std::optional<Fallback> fallback = CheckPlaceholders(*listing, query.shim);
  if (!fallback && is_nvcc_line) fallback = CheckReadingOfLine(job, *listing);
  if (fallback) return *fallback;
  return *std::move(listing);
}

}  // namespace gpucc
