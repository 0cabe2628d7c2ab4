#include "lib/support/http.h"

#include <curl/curl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <sys/socket.h>

#include <array>
#include <chrono>
#include <csignal>

#include "lib/support/interrupt.h"
#include "llvm/Support/Base64.h"

namespace gpucc {
namespace {

using Clock = std::chrono::steady_clock;

// A request's deadline grows by a second for every this many bytes moved, so that a large transfer
// can finish but a trickle cannot hold up the build.
constexpr double kSlowestBytesPerSecond = 100'000;
// Room for a server's error page, however small the expected body is.
constexpr size_t kErrorPageBytes = 65536;

struct Libcurl {
  decltype(&curl_global_init) global_init;
  decltype(&curl_easy_init) init;
  decltype(&curl_easy_cleanup) cleanup;
  decltype(&curl_easy_reset) reset;
  decltype(&curl_easy_setopt) setopt;
  decltype(&curl_easy_perform) perform;
  decltype(&curl_easy_getinfo) getinfo;
  decltype(&curl_easy_strerror) strerror;
  decltype(&curl_slist_append) slist_append;
  decltype(&curl_slist_free_all) slist_free_all;
};

StatusOr<Libcurl> LoadLibcurl() {
  for (const char* name : {"libcurl.so.4", "libcurl-gnutls.so.4"}) {
    void* library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) continue;
    const auto find = [&]<typename Function>(Function& function, const char* symbol) {
      function = reinterpret_cast<Function>(dlsym(library, symbol));
      return function != nullptr;
    };
    Libcurl curl{};
    if (find(curl.global_init, "curl_global_init") && find(curl.init, "curl_easy_init") &&
        find(curl.cleanup, "curl_easy_cleanup") && find(curl.reset, "curl_easy_reset") &&
        find(curl.setopt, "curl_easy_setopt") && find(curl.perform, "curl_easy_perform") &&
        find(curl.getinfo, "curl_easy_getinfo") && find(curl.strerror, "curl_easy_strerror") &&
        find(curl.slist_append, "curl_slist_append") &&
        find(curl.slist_free_all, "curl_slist_free_all") &&
        curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK) {
      return curl;
    }
  }
  return Error("cannot load libcurl.so.4; install libcurl");
}

const StatusOr<Libcurl>& SharedLibcurl() {
  static const StatusOr<Libcurl> curl = LoadLibcurl();
  return curl;
}

// Blocks and discards SIGPIPE in this thread. A TLS library may write to a closed socket, and gpucc
// would take the signal for a request to stop the build.
class SigpipeShield {
 public:
  SigpipeShield() {
    sigemptyset(&pipe_);
    sigaddset(&pipe_, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_, &before_);
  }
  ~SigpipeShield() {
    const timespec at_once{};
    sigtimedwait(&pipe_, nullptr, &at_once);
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t pipe_{};
  sigset_t before_{};
};

struct Transfer {
  size_t max_bytes;
  std::chrono::duration<double> timeout;
  HttpReply reply;
  std::string why_aborted;
  curl_off_t moved = 0;
  Clock::time_point start = Clock::now();
  Clock::time_point last_move = start;

  static size_t Receive(char* data, size_t /*one*/, size_t size, void* self) {
    Transfer& transfer = *static_cast<Transfer*>(self);
    if (size > transfer.max_bytes - transfer.reply.body.size()) {
      transfer.why_aborted = "it sent more than was asked for";
      return 0;
    }
    transfer.reply.body.append(data, size);
    return size;
  }

  // libcurl calls it at least once a second.
  static int Watch(void* self, curl_off_t /*to_receive*/, curl_off_t received,
                   curl_off_t /*to_send*/, curl_off_t sent) {
    Transfer& transfer = *static_cast<Transfer*>(self);
    const Clock::time_point now = Clock::now();
    if (std::exchange(transfer.moved, received + sent) != received + sent) transfer.last_move = now;
    const std::chrono::duration<double> earned(static_cast<double>(transfer.moved) /
                                               kSlowestBytesPerSecond);
    if (now - transfer.last_move > transfer.timeout ||
        now - transfer.start > transfer.timeout + earned) {
      transfer.why_aborted = "it timed out";
    }
    return static_cast<int>(WasInterrupted() || !transfer.why_aborted.empty());
  }
};

// Other threads start compilers meanwhile, which must not inherit the connection.
curl_socket_t OpenSocket(void* /*unused*/, curlsocktype /*purpose*/, curl_sockaddr* address) {
  return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
}

Words HeadersFor(const HttpOptions& options) {
  // "Expect: 100-continue" would cost each upload a round trip.
  Words headers = {"User-Agent: gpucc", "Content-Type: application/octet-stream", "Expect:"};
  if (!options.token.empty()) {
    headers.push_back("Authorization: Bearer " + options.token);
  } else if (!options.credentials.empty()) {
    headers.push_back("Authorization: Basic " + llvm::encodeBase64(options.credentials));
  }
  return headers;
}

StatusOr<HttpReply> Perform(const Libcurl& curl, CURL* handle, const HttpOptions& options,
                            const std::string& url, std::optional<StringRef> body,
                            size_t max_bytes) {
  Transfer transfer{std::max(max_bytes, kErrorPageBytes),
                    std::chrono::duration<double>(options.timeout_seconds)};
  std::array<char, CURL_ERROR_SIZE> error{};
  curl_slist* headers = nullptr;
  for (const std::string& header : HeadersFor(options)) {
    headers = curl.slist_append(headers, header.c_str());
  }
  CURLcode code = CURLE_OK;
  const auto set = [&](CURLoption option, auto value) {
    if (code == CURLE_OK) code = curl.setopt(handle, option, value);
  };
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_HTTPHEADER, headers);
  set(CURLOPT_ERRORBUFFER, error.data());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_OPENSOCKETFUNCTION, &OpenSocket);
  set(CURLOPT_WRITEFUNCTION, &Transfer::Receive);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_XFERINFOFUNCTION, &Transfer::Watch);
  set(CURLOPT_XFERINFODATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(options.timeout_seconds * 1000) + 1);
  if (!options.ca_file.empty()) {
    set(CURLOPT_CAINFO, options.ca_file.c_str());
    curl.setopt(handle, CURLOPT_CAPATH, nullptr);  // Not every TLS library has one.
  }
  if (body) {
    set(CURLOPT_CUSTOMREQUEST, "PUT");
    set(CURLOPT_POSTFIELDS, body->data());
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body->size()));
  }
#if CURL_AT_LEAST_VERSION(7, 87, 0)
  // Does not wait for a name look-up that has timed out. An older library at run time declines.
  curl.setopt(handle, CURLOPT_QUICK_EXIT, 1L);
#endif

  const SigpipeShield shield;
  if (code == CURLE_OK) code = curl.perform(handle);
  curl.getinfo(handle, CURLINFO_RESPONSE_CODE, &transfer.reply.status);
  curl.reset(handle);  // Keeps the connection.
  curl.slist_free_all(headers);
  if (code == CURLE_OK) return std::move(transfer.reply);
  if (!transfer.why_aborted.empty()) return Error(transfer.why_aborted);
  return Error(error[0] != '\0' ? error.data() : curl.strerror(code));
}

}  // namespace

HttpClient::~HttpClient() {
  const SigpipeShield shield;
  for (void* handle : idle_handles_) SharedLibcurl()->cleanup(handle);
}

StatusOr<HttpReply> HttpClient::Send(const std::string& url, std::optional<StringRef> body,
                                     size_t max_bytes) {
  GPUCC_ASSIGN(const Libcurl curl, SharedLibcurl());
  std::unique_lock lock(mutex_);
  CURL* handle = idle_handles_.empty() ? curl.init() : idle_handles_.back();
  if (handle == nullptr) return Error("libcurl does not start");
  std::erase(idle_handles_, handle);
  lock.unlock();
  StatusOr<HttpReply> reply = Perform(curl, handle, options_, url, body, max_bytes);
  lock.lock();
  idle_handles_.push_back(handle);
  return reply;
}

}  // namespace gpucc
