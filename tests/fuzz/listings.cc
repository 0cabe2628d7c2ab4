// What `nvcc --dryrun` and `clang -###` print.

#include <set>

#include "lib/backends/clang/listing.h"
#include "lib/backends/nvcc/listing.h"
#include "lib/support/paths.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

constexpr const char* kNvcc = R"(#$ CICC_PATH=/cuda/nvvm/bin
#$ cc -E -D__CUDACC_VER_MAJOR__=13 -D__CUDACC_VER_MINOR__=0 "k.cu" -o "/s/tmpxft_1.ii"
#$ cudafe++ --gen_c_file_name /s/tmpxft_2.cpp --stub_file_name tmpxft_3.stub.c --gen_module_id_file --module_id_file_name /s/tmpxft_4.id /s/tmpxft_1.ii
#$ cc -D__CUDA_ARCH__=800 -E k.cu -o /s/tmpxft_5.ii
#$ "$CICC_PATH/cicc" -arch compute_80 --include_file_name tmpxft_6.c --module_id_file_name /s/tmpxft_4.id --stub_file_name /s/tmpxft_3.stub.c /s/tmpxft_5.ii -o /s/tmpxft_7.ptx
#$ ptxas -arch=sm_80 /s/tmpxft_7.ptx -o /s/tmpxft_8.cubin
#$ fatbinary "--image3=kind=elf,sm=80,file=/s/tmpxft_8.cubin" --embedded-fatbin="/s/tmpxft_6.c"
#$ rm /s/tmpxft_9.fatbin
nvcc warning : an old target
#$ cc -c /s/tmpxft_2.cpp -o /s/output
)";

constexpr const char* kClang = R"(Configuration file: /etc/clang/clang.cfg
clang: warning: a new CUDA
 "clang" "-cc1" "-triple" "nvptx64" "-target-cpu" "sm_80" "-o" "/s/t/k-1.s" "-x" "cuda" "k\$.cu"
 "ptxas" "--output-file" "/s/t/k-2.o" "/s/t/k-1.s"
 "fatbinary" "--create" "/s/t/k-3.fatbin" "--image3=kind=elf,sm=80,file=/s/t/k-2.o"
 "clang" "-cc1" "-triple" "x86_64" "-fcuda-include-gpubinary" "/s/t/k-3.fatbin" "-o" "/s/output"
)";

void CheckNvcc(const Listing& listing) {
  Require(listing.Find(ListedCommand::kPreprocess) != nullptr, "the source is preprocessed");
  Require(listing.Find(ListedCommand::kHostCompile) == nullptr ||
              listing.Find(ListedCommand::kFatbinary) != nullptr,
          "a host compile has a fat binary");
  std::set<std::string> made = {JoinPath("/s", kModuleIdFile)};
  for (const ListedCommand& command : listing.commands) {
    for (const std::string& input : command.inputs) {
      Require(made.contains(input), "an input is an earlier command's output");
    }
    for (const std::string& output : command.outputs) {
      Require(IsWithin(output, "/s"), "outputs stay in the scratch folder");
      Require(made.insert(output).second, "no file is written twice");
    }
  }
}

void Check(StringRef input) {
  const StatusOr<Listing> listing = ParseListing(input, "cc", "/s");
  Require(listing.ok() || input != kNvcc, "the sample is understood");
  if (listing.ok()) CheckNvcc(*listing);
  const StatusOr<Listing> passes = ParsePreprocessPasses(input, "cc", "/s");
  Require(!passes.ok() || !passes->commands.empty(), "there is a pass");

  for (const ClangCommand& command : ParseClangListing(input, "/s/t", "/s").commands) {
    Require(!command.argv.empty(), "a command has a program");
  }
}

}  // namespace

Target Listings() { return {"listings", Check, {kNvcc, kClang}}; }

}  // namespace gpucc::fuzz
