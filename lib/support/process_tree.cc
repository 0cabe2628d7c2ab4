#include "lib/support/process_tree.h"

#include <unistd.h>

#include <csignal>
#include <set>

#include "lib/support/files.h"

namespace gpucc {
namespace {

struct ProcessInfo {
  char state = 'X';
  pid_t parent = 0;
};

// /proc/PID/stat reads "PID (NAME) STATE PARENT ...", and NAME may hold anything.
ProcessInfo InfoOf(pid_t pid) {
  const std::string text = ReadFile(Concat("/proc/", pid, "/stat")).value_or("");
  const Words fields = Split(StringRef(text).rsplit(')').second, " ");
  ProcessInfo info;
  if (fields.size() >= 2 && llvm::to_integer(fields[1], info.parent)) info.state = fields[0][0];
  return info;
}

void AwaitState(pid_t pid, StringRef states) {
  for (int tries = 0; tries < 100 && !states.contains(InfoOf(pid).state); ++tries) usleep(1000);
}

}  // namespace

void KillProcessTree(pid_t root) {
  // Each process is stopped before its children are listed. Otherwise it could start another child
  // after the listing, and that one would survive.
  std::set<pid_t> tree;
  const auto freeze = [&](pid_t pid) {
    kill(pid, SIGSTOP);
    AwaitState(pid, "TtZX");
    tree.insert(pid);
  };
  freeze(root);
  for (size_t known = 0; known != tree.size();) {
    known = tree.size();
    for (const std::string& name : ListDirectory("/proc")) {
      pid_t pid = 0;
      if (llvm::to_integer(name, pid, 10) && !tree.contains(pid) &&
          tree.contains(InfoOf(pid).parent)) {
        freeze(pid);
      }
    }
  }
  for (const pid_t pid : tree) kill(pid, SIGKILL);
  for (const pid_t pid : tree) AwaitState(pid, "ZX");
}

pid_t OutermostAncestorNamed(StringRef name) {
  pid_t found = 0;
  for (pid_t pid = getppid(); pid > 0; pid = InfoOf(pid).parent) {
    if (StringRef(ReadFile(Concat("/proc/", pid, "/comm")).value_or("")).rtrim().ends_with(name))
      found = pid;
  }
  return found;
}

void KillChildren() {
  for (const std::string& name : ListDirectory("/proc")) {
    if (pid_t pid = 0; llvm::to_integer(name, pid, 10) && InfoOf(pid).parent == getpid())
      KillProcessTree(pid);
  }
}

}  // namespace gpucc
