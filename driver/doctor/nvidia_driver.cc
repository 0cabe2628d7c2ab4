#include "driver/doctor/nvidia_driver.h"

#include <dlfcn.h>
#include <link.h>

#include <array>

#include "lib/support/paths.h"

namespace gpucc {
namespace {

// From cuda.h, which gpucc is built without.
constexpr int kErrorStubLibrary = 34;
constexpr int kErrorNoDevice = 100;
constexpr int kErrorNotFound = 500;
constexpr int kErrorDriverMismatch = 803;
constexpr int kAttributeMajor = 75;
constexpr int kAttributeMinor = 76;

template <typename... Arguments>
int Call(void* library, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  return function == nullptr ? kErrorNotFound : function(arguments...);
}

std::string PathOf(void* library) {
  link_map* map = nullptr;
  return dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0 ? RealPath(map->l_name)
                                                                         : "libcuda.so.1";
}

Status DriverError(void* library, int code) {
  if (code == kErrorStubLibrary) {
    return Error(Concat("'", PathOf(library), "' is the toolkit's stub, not a driver"),
                 {.hint = "take its folder out of LD_LIBRARY_PATH before you run CUDA programs"});
  }
  const char* text = nullptr;
  Call(library, "cuGetErrorString", code, &text);
  return Error(Concat("the driver '", PathOf(library), "' fails with error ", code),
               {text == nullptr ? "" : text,
                code == kErrorDriverMismatch
                    ? "the kernel module is of another version: reboot, or reinstall the driver"
                    : "see what nvidia-smi says, and check that you may open /dev/nvidia*"});
}

// Gives the driver's error code.
int ListGpus(void* library, std::vector<NvidiaGpu>& gpus) {
  int count = 0;
  int code = Call(library, "cuInit", 0U);
  if (code == 0) code = Call(library, "cuDeviceGetCount", &count);
  for (int i = 0; code == 0 && i < count; ++i) {
    int device = 0;
    int major = 0;
    int minor = 0;
    std::array<char, 256> name{};
    code = Call(library, "cuDeviceGet", &device, i);
    if (code == 0)
      code = Call(library, "cuDeviceGetName", name.data(), int{name.size() - 1}, device);
    if (code == 0) code = Call(library, "cuDeviceGetAttribute", &major, kAttributeMajor, device);
    if (code == 0) code = Call(library, "cuDeviceGetAttribute", &minor, kAttributeMinor, device);
    if (code == 0) gpus.push_back({name.data(), major * 10 + minor});
  }
  return code == kErrorNoDevice ? 0 : code;
}

}  // namespace

NvidiaDriver ExamineNvidiaDriver(Findings& findings, Verdict if_broken) {
  // Never closed: the driver has threads of its own.
  void* library = dlopen("libcuda.so.1", RTLD_LAZY);
  if (library == nullptr) {
    findings.Add("driver", {"cannot load libcuda.so.1, which only running a program needs"},
                 Verdict::kAbsent);
    return {};
  }
  NvidiaDriver driver;
  int version = 0;
  int code = Call(library, "cuDriverGetVersion", &version);
  if (code == 0) code = ListGpus(library, driver.gpus);
  if (code != 0) {
    // Machines that only build often have the stub, on purpose.
    findings.Check("driver", DriverError(library, code),
                   code == kErrorStubLibrary ? Verdict::kWarning : if_broken);
    return {};
  }
  driver.cuda_version = Concat(version / 1000, ".", version % 1000 / 10);
  findings.Add("driver", {"for CUDA", driver.cuda_version, PathOf(library)});
  for (const NvidiaGpu& gpu : driver.gpus) findings.Add("gpu", {gpu.name, Concat("sm_", gpu.arch)});
  if (driver.gpus.empty()) findings.Add("gpu", {"the driver sees no GPU"}, Verdict::kAbsent);
  return driver;
}

bool RunsOn(const Target& target, const NvidiaGpu& gpu, bool can_compile_ptx) {
  const Arch& arch = target.arch;
  const bool is_ptx = target.code == CodeKind::kPtx;
  if (arch.number > gpu.arch || (is_ptx && !can_compile_ptx)) return false;
  if (arch.suffix == "a") return arch.number == gpu.arch;
  return arch.number / 10 == gpu.arch / 10 || (is_ptx && arch.suffix.empty());
}

}  // namespace gpucc
