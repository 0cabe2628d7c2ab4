// What gpucc and gpucc-proxy say to each other. Only the proxy speaks gRPC: see proxy/main.cc.
//
// Each connection carries one request, and closing it cancels that request. The proxy sends any
// number of notices, and then one reply. A message is a list of words whose first tells its kind.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/support/files.h"

namespace gpucc::proxy {

inline constexpr const char* kProgramName = "gpucc-proxy";

// Requests, with their other words and those of a good reply.
inline constexpr const char* kExecute = "execute";    // RemoteCommand -> RemoteResult
inline constexpr const char* kGetEntry = "get";       // key -> entry
inline constexpr const char* kPutEntry = "put";       // key, entry -> nothing
inline constexpr const char* kDescribe = "describe";  // nothing -> a description of the server
// These two tell the proxy of trouble that only gpucc can see, so that it is reported only once.
inline constexpr const char* kNoteFailure = "failure";  // the warning's text -> nothing
inline constexpr const char* kNoteStall = "stall";      // nothing -> nothing

// Notices.
inline constexpr const char* kQueued = "queued";
inline constexpr const char* kExecuting = "executing";
inline constexpr const char* kBusy = "busy";        // Steps have lately waited long for workers.
inline constexpr const char* kWarning = "warning";  // The next word is for the user.

// The reply goes on with a status code, its message, and the result.
inline constexpr const char* kReply = "reply";

// A file that the proxy reads here, and sends.
struct RemoteInput {
  std::string remote_path;
  std::string local_path;
  bool is_tool = false;  // It may be executed, and other steps will want it too.
};

// The remote paths count from the working folder, and that from the root of the inputs.
struct RemoteCommand {
  Words argv;
  std::map<std::string, std::string> environment;
  std::string working_folder;
  std::vector<RemoteInput> inputs;
  Words outputs;
  std::string name;    // For the server's logs: the step's name,
  std::string source;  // and the source's.
  double expected_seconds = 0;

  Words ToWords() const;
  static std::optional<RemoteCommand> FromWords(const Words& words);
};

struct RemoteResult {
  int exit_code = 0;
  std::string out;
  std::string err;
  std::string worker;
  double seconds = 0;  // That the command ran for.
  bool was_cached = false;
  std::map<std::string, std::string> outputs;  // The contents, by path. Empty after a failure.

  Words ToWords() &&;
  static std::optional<RemoteResult> FromWords(Words words);
};

bool Send(int socket, ArrayRef<std::string> message);
// Gives nothing if the connection ends first.
std::optional<Words> Receive(int socket);

// Sockets are abstract: they have a name, but no file.
Descriptor Listen(const std::string& name);
Descriptor Connect(const std::string& name);
// Anyone can reach or occupy such a socket, so both sides check this.
bool IsSameUser(int socket);

}  // namespace gpucc::proxy
