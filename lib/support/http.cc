#include "lib/support/http.h"

#include <curl/curl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <sys/socket.h>

#include <array>
#include <chrono>
#include <csignal>

#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "llvm/Support/Base64.h"

namespace gpucc {
namespace {

using Clock = std::chrono::steady_clock;

// Room for a server's error page, however small the expected body is.
constexpr size_t kErrorPageBytes = 65536;
constexpr size_t kMaxPemBytes = 1 << 20;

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
  const std::atomic<bool>* cancel;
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
    if (transfer.cancel != nullptr && *transfer.cancel) transfer.why_aborted = "cancelled";
    return static_cast<int>(WasInterrupted() || !transfer.why_aborted.empty());
  }
};

// Other threads start compilers meanwhile, which must not inherit the connection.
curl_socket_t OpenSocket(void* /*unused*/, curlsocktype /*purpose*/, curl_sockaddr* address) {
  return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
}

Words HeadersFor(const HttpOptions& options, const HttpRequest& request) {
  Words headers = request.headers;
  headers.emplace_back("Content-Type: application/octet-stream");
  // libcurl before 8.3 would sign the empty header below, though it does not send it.
  if (!options.s3_region.empty()) return headers;
  headers.emplace_back("Expect:");  // "Expect: 100-continue" would cost each upload a round trip.
  if (!options.token.empty()) {
    headers.push_back("Authorization: Bearer " + options.token);
  } else if (!options.credentials.empty()) {
    headers.push_back("Authorization: Basic " + llvm::encodeBase64(options.credentials));
  }
  return headers;
}

// libcurl's own messages for these mistakes quote the TLS library, and do not say what to change.
Status CheckClientCertificate(const HttpOptions& options) {
  if (options.certificate_file.empty()) {
    return options.key_file.empty() ? OkStatus()
                                    : Error("a private key is given, but no client certificate");
  }
  GPUCC_ASSIGN(const std::string certificate, ReadTextFile(options.certificate_file, kMaxPemBytes));
  if (!StringRef(certificate).contains("CERTIFICATE-----")) {
    return Error(Concat("'", options.certificate_file, "' holds no certificate in PEM format"));
  }
  const std::string& path = options.key_file.empty() ? options.certificate_file : options.key_file;
  GPUCC_ASSIGN(const std::string key, ReadTextFile(path, kMaxPemBytes));
  if (!StringRef(key).contains("PRIVATE KEY-----")) {
    return Error(Concat("'", path, "' holds no private key in PEM format"));
  }
  if (ContainsAny(key, {"BEGIN ENCRYPTED", "Proc-Type: 4,ENCRYPTED"})) {
    return Error(Concat("the private key in '", path, "' needs a passphrase; use one without"));
  }
  return OkStatus();
}

StatusOr<HttpReply> Perform(const Libcurl& curl, CURL* handle, const HttpOptions& options,
                            const HttpRequest& request) {
  Transfer transfer{std::max(request.max_reply_bytes, kErrorPageBytes),
                    std::chrono::duration<double>(options.timeout_seconds), request.cancel};
  std::array<char, CURL_ERROR_SIZE> error{};
  curl_slist* headers = nullptr;
  for (const std::string& header : HeadersFor(options, request)) {
    headers = curl.slist_append(headers, header.c_str());
  }
  CURLcode code = CURLE_OK;
  const auto set = [&](CURLoption option, auto value) {
    if (code == CURLE_OK) code = curl.setopt(handle, option, value);
  };
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_USERAGENT, "gpucc");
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
  if (!options.certificate_file.empty()) set(CURLOPT_SSLCERT, options.certificate_file.c_str());
  if (!options.key_file.empty()) set(CURLOPT_SSLKEY, options.key_file.c_str());
  if (!options.s3_region.empty()) {
    const auto [id, secret] = StringRef(options.credentials).split(':');
    set(CURLOPT_USERNAME, id.str().c_str());
    set(CURLOPT_PASSWORD, secret.str().c_str());
    set(CURLOPT_AWS_SIGV4, Concat("aws:amz:", options.s3_region, ":s3").c_str());
  }
  if (const std::optional<StringRef>& body = request.body) {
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
  const char* reason = error[0] != '\0' ? error.data() : curl.strerror(code);
  const bool hung_up = code == CURLE_SEND_ERROR || code == CURLE_RECV_ERROR ||
                       code == CURLE_GOT_NOTHING || code == CURLE_HTTP2_STREAM;
  return hung_up ? absl::UnavailableError(reason) : Error(reason);
}

}  // namespace

HttpClient::~HttpClient() {
  const SigpipeShield shield;
  for (void* handle : idle_handles_) SharedLibcurl()->cleanup(handle);
}

StatusOr<HttpReply> HttpClient::Send(const HttpRequest& request) {
  if (request.url.starts_with("https:")) GPUCC_TRY(CheckClientCertificate(options_));
  GPUCC_ASSIGN(const Libcurl curl, SharedLibcurl());
  std::unique_lock lock(mutex_);
  CURL* handle = idle_handles_.empty() ? curl.init() : idle_handles_.back();
  if (handle == nullptr) return Error("libcurl does not start");
  std::erase(idle_handles_, handle);
  lock.unlock();
  StatusOr<HttpReply> reply = Perform(curl, handle, options_, request);
  lock.lock();
  idle_handles_.push_back(handle);
  return reply;
}

}  // namespace gpucc
