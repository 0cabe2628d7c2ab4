// Settings files, from their bytes to the settings.

#include "lib/options/settings_files.h"

#include <sys/mman.h>

#include <cstdlib>

#include "lib/support/files.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

// The names and values in a file with these bytes.
StatusOr<Words> Read(StringRef bytes, std::vector<SettingValue>& values) {
  const Descriptor file(memfd_create("settings", MFD_CLOEXEC));
  Require(WriteAll(file.get(), bytes), "the file can be written");
  GPUCC_ASSIGN(const std::string text, ReadTextFile(Concat("/proc/self/fd/", file.get()), 1 << 20));
  GPUCC_ASSIGN(values, ParseSettingsText(text, "/project/.gpucc.conf"));
  Words words;
  for (const SettingValue& value : values) Append(words, {value.name, value.value});
  return words;
}

void Check(StringRef input) {
  setenv("GPUCC_CONFIG", "/dev/null", /*replace=*/1);
  std::vector<SettingValue> values;
  const StatusOr<Words> clean = Read(input, values);
  if (!clean.ok()) return;
  if (const StatusOr<Settings> settings = LoadSettings(values); settings.ok()) {
    const RemoteCacheSettings& remote = settings->remote;
    if (!remote.url.empty() && !remote.url.starts_with("file:///")) {
      Require(StartsWithAny(remote.url, {"http://", "https://", "s3://"}),
              "a remote cache that is no folder speaks HTTP");
      Require(!ContainsAny(remote.url, {"@", " "}), "its address holds no credentials");
    }
    Require(!ContainsAny(remote.token, {"\r", "\n"}), "its token fits in a header");
    Require(remote.timeout_seconds > 0 && settings->cache_size > 0, "bounds are positive");
  }
  if (StartsWithAny(input, {"\xFF\xFE", "\xFE\xFF", "\xEF\xBB\xBF"})) return;
  const std::string saved = "\xEF\xBB\xBF\r\n" + ReplaceAll(input, "\n", " \r\n\r\n\t");
  Require(Read(saved, values) == clean, "a byte-order mark, CRLF and blanks change nothing");
}

}  // namespace

Target SettingsFiles() {
  return {"settings",
          Check,
          {"# A comment\nhost-compiler = ccache 'g++ 12' # Another\nARCHS = \"8.0 9.0\"\njobs=4\n",
           "cache = off\ncache_size = 2.5GiB\ncache-dir = ~/cache\nbase-dir = ..\nprune = verify\n",
           "remote-cache = https://a:b%2F@host:1/x/\nremote-cache-token = t\nremote-cache-timeout "
           "= 2s\n",
           std::string("\xFF\xFEj\0o\0b\0s\0=\0"
                       "2\0\r\0\n\0",
                       18)}};
}

}  // namespace gpucc::fuzz
