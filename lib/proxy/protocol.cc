#include "lib/proxy/protocol.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "lib/support/record.h"

namespace gpucc::proxy {
namespace {

bool SendAll(int socket, StringRef bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    bytes = bytes.drop_front(std::max<ssize_t>(sent, 0));
  }
  return true;
}

bool ReceiveAll(int socket, void* buffer, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t got = recv(socket, static_cast<char*>(buffer) + done, size - done, 0);
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    done += std::max<ssize_t>(got, 0);
  }
  return true;
}

bool SendSize(int socket, uint64_t size) {
  return SendAll(socket, {reinterpret_cast<const char*>(&size), sizeof(size)});
}

// `attach` is bind or connect.
Descriptor OpenSocket(const std::string& name, int (*attach)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  const size_t length = name.copy(&address.sun_path[1], sizeof(address.sun_path) - 1);
  Descriptor opened(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const bool is_attached = attach(opened.get(), reinterpret_cast<const sockaddr*>(&address),
                                  offsetof(sockaddr_un, sun_path) + 1 + length) == 0;
  return is_attached ? std::move(opened) : Descriptor();
}

Words Fields(StringRef record) { return UnpackRecord(record).value_or(Words{}); }

}  // namespace

Words RemoteCommand::ToWords() const {
  Words variables;
  for (const auto& [variable, value] : environment) Append(variables, {variable, value});
  Words files;
  for (const RemoteInput& input : inputs)
    Append(files, {input.remote_path, input.local_path, input.is_tool ? "tool" : ""});
  return {PackRecord(argv),
          PackRecord(variables),
          working_folder,
          PackRecord(files),
          PackRecord(outputs),
          name,
          source,
          std::to_string(expected_seconds)};
}

std::optional<RemoteCommand> RemoteCommand::FromWords(const Words& words) {
  if (words.size() != 8) return std::nullopt;
  RemoteCommand command{Fields(words[0]), {}, words[2], {}, Fields(words[4]), words[5], words[6]};
  const Words variables = Fields(words[1]);
  for (size_t i = 0; i + 1 < variables.size(); i += 2)
    command.environment[variables[i]] = variables[i + 1];
  const Words files = Fields(words[3]);
  for (size_t i = 0; i + 2 < files.size(); i += 3)
    command.inputs.push_back({files[i], files[i + 1], !files[i + 2].empty()});
  if (!llvm::to_float(words[7], command.expected_seconds)) return std::nullopt;
  return command;
}

Words RemoteResult::ToWords() && {
  Words words = {std::to_string(exit_code), out, err, worker, std::to_string(seconds),
                 was_cached ? "cached" : ""};
  for (auto& [path, contents] : outputs) {
    words.push_back(path);
    words.push_back(std::move(contents));
  }
  return words;
}

std::optional<RemoteResult> RemoteResult::FromWords(Words words) {
  if (words.size() < 6) return std::nullopt;
  RemoteResult result{0, words[1], words[2], words[3], 0, !words[5].empty()};
  if (!llvm::to_integer(words[0], result.exit_code) || !llvm::to_float(words[4], result.seconds))
    return std::nullopt;
  for (size_t i = 6; i + 1 < words.size(); i += 2)
    result.outputs[words[i]] = std::move(words[i + 1]);
  return result;
}

// The number of words, then the size and the bytes of each. Words may be large, and are not copied.
bool Send(int socket, ArrayRef<std::string> message) {
  return SendSize(socket, message.size()) && llvm::all_of(message, [&](StringRef word) {
           return SendSize(socket, word.size()) && SendAll(socket, word);
         });
}

std::optional<Words> Receive(int socket) {
  uint64_t size = 0;
  if (!ReceiveAll(socket, &size, sizeof(size)) || size == 0) return std::nullopt;
  Words message(size);
  for (std::string& word : message) {
    if (!ReceiveAll(socket, &size, sizeof(size))) return std::nullopt;
    word.resize(size);
    if (!ReceiveAll(socket, word.data(), size)) return std::nullopt;
  }
  return message;
}

Descriptor Listen(const std::string& name) {
  Descriptor listener = OpenSocket(name, bind);
  return listen(listener.get(), SOMAXCONN) == 0 ? std::move(listener) : Descriptor();
}

Descriptor Connect(const std::string& name) { return OpenSocket(name, connect); }

bool IsSameUser(int socket) {
  ucred peer{};
  socklen_t size = sizeof(peer);
  return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

}  // namespace gpucc::proxy
