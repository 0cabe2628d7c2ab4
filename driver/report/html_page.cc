#include "driver/report/html_page.h"

#include "driver/report/labels.h"
#include "lib/support/json_text.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

// The page's files are part of gpucc's own, so that gpucc stays one file to copy. The scripts are
// joined into one, and each may use what the earlier ones define.
#define GPUCC_PAGE_FILE(name) ".incbin \"" GPUCC_PAGE_FOLDER "/" name "\"\n"
// clang-format off
asm(".pushsection .rodata\n"
    "gpucc_page_html:\n" GPUCC_PAGE_FILE("page.html") ".byte 0\n"
    "gpucc_page_style:\n" GPUCC_PAGE_FILE("page.css") ".byte 0\n"
    "gpucc_page_script:\n"
    GPUCC_PAGE_FILE("build.js")
    GPUCC_PAGE_FILE("elements.js")
    GPUCC_PAGE_FILE("timeline.js")
    GPUCC_PAGE_FILE("sections.js")
    ".byte 0\n"
    ".popsection");
// clang-format on
extern "C" [[gnu::visibility("hidden")]] const char gpucc_page_html[], gpucc_page_style[],
    gpucc_page_script[];

namespace gpucc {
namespace {

namespace json = llvm::json;

// Each text is in the page once, and steps refer to it by number. That keeps the page of a build
// with thousands of files at a few megabytes.
class TextTable {
 public:
  size_t NumberOf(StringRef text) {
    const auto [entry, is_new] = numbers_.try_emplace(text, texts_.size());
    if (is_new) texts_.push_back(text.str());
    return entry->second;
  }
  const Words& texts() const { return texts_; }

 private:
  llvm::StringMap<size_t> numbers_;
  Words texts_;
};

// What readBuild() in page/build.js takes.
json::Value PageData(ArrayRef<TraceEvent> events, ArrayRef<size_t> counts, size_t top) {
  constexpr double kMostCpuSeconds = 1e9;  // A damaged trace may hold any number.
  const std::string folder = CommonFolder(events);
  const auto first = events.empty()
                         ? std::chrono::system_clock::time_point()
                         : std::ranges::min_element(events, {}, &TraceEvent::start)->start;
  TextTable table;
  json::Array commands;
  for (const size_t count : counts) {
    json::Array steps;
    for (const TraceEvent& event : events.take_front(count)) {
      json::Array step{Microseconds(event.start - first), Microseconds(event.end - event.start),
                       std::llround(std::clamp(event.cpu_seconds, 0.0, kMostCpuSeconds) * 1e6),
                       event.reused ? 1 : 0};
      for (const std::string& text :
           {FileLabel(event, folder), event.name, event.target, TargetLabel(event),
            PlaceLabel(event), event.remark, event.miss.cause, event.miss.detail, event.fallback})
        step.push_back(table.NumberOf(text));
      steps.push_back(std::move(step));
    }
    commands.push_back(std::move(steps));
    events = events.drop_front(count);
  }
  return json::Object{{"folder", JsonText(folder)},
                      {"start", Microseconds(first.time_since_epoch())},
                      {"top", top},
                      {"texts", JsonTexts(table.texts())},
                      {"commands", std::move(commands)}};
}

}  // namespace

std::string HtmlPage(ArrayRef<TraceEvent> events, ArrayRef<size_t> counts, size_t top) {
  // The page's content security policy lets a browser run the script with this digest and no other.
  const std::string digest =
      llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(gpucc_page_script)));
  std::string page = ReplaceAll(gpucc_page_html, "@DIGEST@", digest);
  page = ReplaceAll(page, "@STYLE@", gpucc_page_style);
  page = ReplaceAll(page, "@SCRIPT@", gpucc_page_script);
  // The data goes in last, as a file's name could spell a placeholder. It could also spell
  // "</script>" or "<!--", so JSON's escape stands for each "<".
  return ReplaceAll(page, "@DATA@",
                    ReplaceAll(Concat(PageData(events, counts, top)), "<", "\\u003c"));
}

}  // namespace gpucc
