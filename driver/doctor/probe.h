// Builds small programs through gpucc itself, as a user's build would.
#pragma once

#include <string>

#include "lib/options/settings.h"
#include "lib/support/temp_dir.h"

namespace gpucc {

class Prober {
 public:
  // `flags` are the settings on doctor's own command line.
  Prober(TempDir folder, ArrayRef<SettingValue> flags);

  // Compiles and links `source` under the file name `name`, and gives the program's path.
  StatusOr<std::string> Build(StringRef name, StringRef source, ArrayRef<std::string> options,
                              StringRef remedy) const;

  // Gives what the program prints.
  static StatusOr<std::string> Run(const std::string& program, StringRef remedy);

 private:
  TempDir folder_;
  Words flags_;
};

}  // namespace gpucc
