// Remembers which sources' host compiles print messages.
//
// Such a compile must run here and without a precompiled header, or its messages would differ. The
// note spares the next one an attempt in vain.
#pragma once

#include "lib/action/plan.h"
#include "lib/cache/store.h"

namespace gpucc {

bool HostCompileHadMessages(const Store& store, const Plan& plan);
void NoteHostCompile(Store& store, const Plan& plan, const ProcessResult& result);

}  // namespace gpucc
