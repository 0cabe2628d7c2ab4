#include "lib/run/host_messages.h"

#include "lib/support/hash.h"

namespace gpucc {
namespace {

std::string NoteName(const Plan& plan) {
  return HashWords({"host compile has messages", plan.identity});
}

}  // namespace

bool HostCompileHadMessages(const Store& store, const Plan& plan) {
  return store.Load(NoteName(plan)) == Words{"yes"};
}

void NoteHostCompile(Store& store, const Plan& plan, const ProcessResult& result) {
  if (const bool has_messages = !result.err.empty();
      result.ok() && has_messages != HostCompileHadMessages(store, plan))
    store.Save(NoteName(plan), {has_messages ? "yes" : "no"});
}

}  // namespace gpucc
