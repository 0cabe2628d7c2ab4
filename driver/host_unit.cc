#include "driver/host_unit.h"

#include <ctime>

#include "driver/compiler_details.h"
#include "driver/statistics.h"
#include "lib/formats/depfile.h"
#include "lib/formats/directive_scan.h"
#include "lib/job/macro_use.h"
#include "lib/run/caching_runner.h"
#include "lib/run/local_runner.h"
#include "lib/support/hash.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

// A compile whose result is keyed by its preprocessed text leaves a result with no files under its
// own key. That tells the next one to preprocess.
bool SaysToPreprocess(const Lookup& lookup) {
  return lookup.result && lookup.result->files.empty();
}

int DayOf(std::chrono::system_clock::time_point time) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  std::tm fields{};
  localtime_r(&seconds, &fields);
  return fields.tm_yday;
}

}  // namespace

HostUnit::HostUnit(HostJob job, const Settings& settings, Cache& cache, StepLog& step_log,
                   bool coloured)
    : job_(std::move(job)),
      settings_(settings),
      cache_(cache),
      step_log_(step_log),
      coloured_(coloured) {}

Status HostUnit::Prepare() {
  Words options = job_.compiler.words;
  Append(options, job_.options.others);
  job_.traits = TraitsOf(options, Probing::kCoversProgramFolders);
  GPUCC_TRY(job_.traits.CheckCacheable());
  const std::string wrapper = WrapperCommands(job_.compiler, job_.options.for_probe, job_.source);
  StatusOr<HostDetails> details =
      CompilerDetails(cache_, {job_.compiler, job_.options.for_probe, job_.language, wrapper});
  if (!details.ok()) return Error("the compiler does not list its include folders");
  if (details->family == CompilerFamily::kOther) return Error("the compiler is not gcc or clang");
  details_ = *std::move(details);
  if (!details_.added_options.empty()) {
    Append(options, details_.added_options);
    job_.traits = TraitsOf(options, Probing::kCoversProgramFolders);
    GPUCC_TRY(job_.traits.CheckCacheable());
  }
  for (const std::string& path : job_.Outputs()) {
    if (path == "-" || IsWithin(path, "/dev/fd") || IsOneOf(path, {"/dev/stdout", "/dev/stderr"}) ||
        (Exists(path) && (!IsRegularFile(path) || IsSameFile(path, job_.source))))
      return Error("an output is not a file of its own");
  }

  std::vector<Property> properties = job_.Properties();
  if (!wrapper.empty()) properties.push_back({"host compiler's wrapper", wrapper});
  Words tools;
  AddToKey(details_, job_.traits, properties, tools);
  StatusOr<Key> key = cache_.CompileKey(properties, tools);
  if (!key.ok()) return Error("a file cannot be hashed", {Message(key.status()).str()});
  query_ = {*std::move(key), HashWords({AbsolutePath(job_.source), AbsolutePath(job_.output)}),
            job_.output.starts_with("/") ? FileName(job_.output) : job_.output};
  return OkStatus();
}

Status HostUnit::Run() {
  Lookup lookup = cache_.FindCompile(*query_);
  if (lookup.result && Deliver(lookup)) return OkStatus();

  CatchInterrupts();
  started_ = FileClockAfter(job_.source);
  if (SaysToPreprocess(lookup) || (lookup.near && lookup.near->result.files.empty())) {
    if (StatusOr<Query> query = QueryByText(); query.ok()) text_query_ = *std::move(query);
    lookup = text_query_ ? cache_.FindStep(*text_query_) : Lookup{.miss = Evicted()};
    if (Deliver(lookup)) return OkStatus();
  } else if (lookup.near) {
    if (AreUnused(lookup.near->macros) &&
        Deliver(cache_.AdoptWithUnusedMacros(*query_, *lookup.near)))
      return OkStatus();
    if (const Lookup same = ConfirmNear(*lookup.near); Deliver(same)) {
      Save({.err = same.result->messages, .cpu_seconds = same.result->cpu_seconds}).IgnoreError();
      return OkStatus();
    }
  }
  if (lookup.result) lookup.miss = {"an output cannot be written", "an output cannot be written"};
  step_log_.ExplainMiss(job_.source, lookup.miss);
  return Compile(lookup);
}

bool HostUnit::Deliver(const Lookup& lookup) {
  if (!lookup.result || SaysToPreprocess(lookup)) return false;
  const CachedResult& result = *lookup.result;
  if (!Restore(result, job_.Outputs(), {"", job_.depfile_target}).ok()) return false;
  CountHit(cache_, CompileKind::kHost, lookup);
  step_log_.Explain(job_.source, "full hit");
  step_log_.Add({"full hit", "", job_.source, start_, std::chrono::system_clock::now(),
                 result.cpu_seconds, true});
  PrintOutput({.err = result.messages});
  return true;
}

bool HostUnit::AreUnused(const Words& macros) {
  if (macros.empty()) return false;
  Command pass = WithHugePages(job_.PreprocessCommand(job_.options.preprocessor));
  Append(pass.argv, {"-E", "-o", "/dev/null"});
  const StatusOr<std::string> folder = ScratchPath(".");
  if (!folder.ok() || !PoisonMacros(pass, macros, details_.family, *folder)) return false;
  const StatusOr<ProcessResult> result = RunProcess(pass);
  return result.ok() && result->ok();
}

// The earlier compile read the same files, so the preprocessor can still show what it saw.
Lookup HostUnit::ConfirmNear(const NearResult& near) {
  const StatusOr<Preprocessed> earlier = Preprocess(near.preprocessor_options);
  if (!earlier.ok()) return {};
  const StatusOr<Preprocessed> now = Preprocess(job_.options.preprocessor);
  if (!now.ok() || now->digest != earlier->digest) return {};
  return TakeFingerprint(now->read, near.checked).ok() ? Lookup{near.result} : Lookup{};
}

Status HostUnit::Compile(const Lookup& lookup) {
  Command command = WithHugePages(job_.compiler.CommandFor(job_.arguments));
  if (const StatusOr<std::string> rule = job_.depfile.wanted ? Error("") : ScratchPath("all.d");
      rule.ok())
    Append(command.argv, PassDepfileOptions({}, *rule));
  step_log_.Explain("host compiler", ShellLine(command.argv));
  StatusOr<ProcessResult> process;
  const auto run = [&](const std::atomic<bool>& stop) {
    const auto compile = [&] {
      process = RunProcess(command, coloured_ ? Capture::kColouredText : Capture::kText, &stop);
    };
    if (settings_.executor.url.empty()) {
      compile();
    } else {
      RunInSlot(*OpenSlotPoolBesideCluster(settings_.jobs), stop, compile);
    }
    return process.ok();
  };
  const auto start = std::chrono::system_clock::now();
  if (lookup.RunOrUseLateHit(run, kNeverCancelled, [&](const Lookup& hit) { return Deliver(hit); }))
    return OkStatus();
  GPUCC_TRY(process.status());
  const Plan plan{.source = job_.source};
  step_log_.Add(StepRecord{
      &plan, {"host compile"}, {.process = *process}, start, std::chrono::system_clock::now()});
  if (!process->ok()) {
    CountUncached(cache_, CompileKind::kHost, "the compile failed");
    return ReportFailure(*process);
  }
  PrintOutput(*process);
  if (const Status saved = Save(*process); saved.ok()) {
    CountMiss(cache_, CompileKind::kHost, lookup.miss);
  } else {
    step_log_.ExplainUncached(job_.source, Message(saved));
    CountUncached(
        cache_, CompileKind::kHost,
        absl::IsUnavailable(saved) ? "a file changed during the compile" : Message(saved));
  }
  return OkStatus();
}

Status HostUnit::Save(const ProcessResult& process) {
  if (!process.out.empty()) return Error("the compiler wrote to standard output");
  GPUCC_ASSIGN(const Words files, FilesToStore());
  const FinishedRun run{files, process, started_, {"", job_.depfile_target}};
  if (text_query_) {
    GPUCC_ASSIGN(const Query after, QueryByText());
    if (after.key.Digest() != text_query_->key.Digest()) return ChangedMeanwhile(job_.source);
    cache_.SaveStep(after, run);
    return OkStatus();
  }
  GPUCC_ASSIGN(const ReadSet read, ReadSetOfCompile());
  StatusOr<Words> fingerprint = TakeFingerprint(read, started_);
  if (fingerprint.ok()) {
    cache_.SaveCompile(*query_, *std::move(fingerprint), run);
    return OkStatus();
  }
  if (!absl::IsFailedPrecondition(fingerprint.status())) return fingerprint.status();
  step_log_.Explain(job_.source,
                    Concat("a hit will need the preprocessor: ", Message(fingerprint.status())));
  GPUCC_ASSIGN(const Query by_text, QueryByText());
  // The text is made after the object, so around midnight it could have another __DATE__.
  if (DayOf(start_) == DayOf(std::chrono::system_clock::now())) cache_.SaveStep(by_text, run);
  GPUCC_ASSIGN(Words no_files, TakeFingerprint({.tools = details_.programs}, started_));
  cache_.SaveCompile(*query_, std::move(no_files), {{}, {}, started_});
  return OkStatus();
}

StatusOr<std::string> HostUnit::ScratchPath(StringRef name) {
  if (!scratch_) {
    StatusOr<TempDir> made = TempDir::Create();
    if (!made.ok()) return Error("there is no temporary folder");
    scratch_.emplace(*std::move(made));
  }
  return JoinPath(scratch_->path(), name);
}

StatusOr<HostUnit::Preprocessed> HostUnit::Preprocess(const Words& preprocessor_options) {
  GPUCC_ASSIGN(const std::string rule_path, ScratchPath("all.d"));
  Command command = job_.PreprocessCommand(preprocessor_options);
  Append(command.argv, PassDepfileOptions({}, rule_path));
  command.argv.emplace_back("-E");
  // The first makes gcc say where it would take a precompiled header.
  if (details_.family == CompilerFamily::kGcc)
    Append(command.argv, {"-fpch-preprocess", "-fno-working-directory"});
  GPUCC_ASSIGN(const ProcessResult result, RunProcess(command));
  const StatusOr<std::string> rule = ReadFile(rule_path);
  if (!result.ok() || !rule.ok()) return Error("the preprocessor failed");
  if (StringRef(result.out).contains("#pragma GCC pch_preprocess"))
    return Error("it may use a precompiled header");
  if (AssemblerReadsFiles(result.out)) return Error("its assembly code reads other files");
  return Preprocessed{HashWords({result.out, result.err, *rule}),
                      job_.ReadSetFrom(*rule, details_)};
}

// The text lacks comments and spacing, which messages and debug information can show. So the key
// also has the contents of the files.
StatusOr<Query> HostUnit::QueryByText() {
  GPUCC_ASSIGN(const Preprocessed text, Preprocess(job_.options.preprocessor));
  Key key = query_->key.WithoutPreprocessorOptions();
  key.Add({Concat(kSourceLabel, "its preprocessed text"), text.digest});
  Words hashes;
  PathWatch ways(started_);
  for (const std::string& path : text.read.sources) {
    hashes.push_back(HashText(ReadFile(path).value_or("")));
    const std::optional<FileStamp> stamp = StampOf(path);
    if (!stamp || ChangedSince(*stamp, started_) || ways.Changed(path))
      return ChangedMeanwhile(path);
  }
  key.Add({Concat(kSourceLabel, "a file that it reads"), HashWords(hashes)});
  return Query{std::move(key), query_->identity + " by text"};
}

StatusOr<ReadSet> HostUnit::ReadSetOfCompile() {
  std::string path = job_.depfile.path;
  if (!job_.depfile.wanted || job_.depfile.user_headers_only) {
    GPUCC_ASSIGN(path, ScratchPath("all.d"));
  }
  // A compiler writes one depfile, and that of -MMD lacks the system's headers.
  if (job_.depfile.user_headers_only && !Exists(path)) {
    Command command = job_.PreprocessCommand(job_.options.preprocessor);
    Append(command.argv, {"-w", "-M", "-MT", "pass", "-MF", path});
    GPUCC_ASSIGN(const ProcessResult result, RunProcess(command));
    if (!result.ok()) return Error("the preprocessor failed");
  }
  ReadSet read = job_.ReadSetFrom(ReadFile(path).value_or(""), details_);
  const auto is_source = [&](const std::string& file) { return IsSameFile(file, job_.source); };
  if (llvm::none_of(read.sources, is_source) || !llvm::all_of(read.sources, IsRegularFile))
    return Error("the compiler's list of headers cannot be read");
  return read;
}

StatusOr<Words> HostUnit::FilesToStore() {
  Words files = job_.Outputs();
  const Step step{.action = {{job_.options.others}, {}, files}};
  if (const std::string path = UndeclaredOutput({}, step, started_); !path.empty())
    return Error("the compiler wrote a file that gpucc did not expect", {path});
  const size_t required = job_.depfile.wanted ? 2 : 1;
  for (auto [i, path] : llvm::enumerate(files)) {
    const std::optional<FileStamp> stamp = StampOf(path);
    if (stamp && ChangedSince(*stamp, started_)) continue;
    if (i < required) return Error("the compiler left an output unwritten", {path});
    path.clear();  // Any side file that is there is left from an earlier compile.
  }
  if (!job_.depfile_target.empty() &&
      !ReadFile(files[1]).value_or("").starts_with(job_.depfile_target + ":"))
    return Error("the compiler's list of headers cannot be read");
  return files;
}

}  // namespace gpucc
