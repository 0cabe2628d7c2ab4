#include "lib/link/targets.h"

#include <set>

namespace gpucc {
namespace {

// The GPUs of Jetson and Drive boards. Their numbers lie among the others', but nvlink lets neither
// kind use the other's machine code.
bool IsTegra(int number) { return llvm::is_contained({32, 53, 62, 72, 87, 88, 101}, number); }

bool InOneFamily(int a, int b) {
  return a == b || (a / 10 == b / 10 && !IsTegra(a) && !IsTegra(b));
}

// Whether nvlink can make code for `target` out of `image`. nvlink also lets sm_100a machine code
// into a link for sm_100, but not every GPU that runs sm_100 can run that code.
bool Serves(const FatbinImage& image, const Arch& target) {
  if (image.arch.suffix == "a") return image.arch == target;
  const bool needs_family = image.code == CodeKind::kMachine || image.arch.suffix == "f";
  return image.arch.number <= target.number &&
         (!needs_family || InOneFamily(image.arch.number, target.number));
}

const Fatbin* FirstLacking(const std::vector<Fatbin>& fatbins, const Arch& target, bool lto) {
  const auto serves = [&](const FatbinImage& image) {
    return Serves(image, target) && (lto || image.code != CodeKind::kLto);
  };
  for (const Fatbin& fatbin : fatbins) {
    if (llvm::none_of(fatbin.images, serves)) return &fatbin;
  }
  return nullptr;
}

std::string Describe(const Fatbin& fatbin) {
  std::set<std::string> names;
  for (const FatbinImage& image : fatbin.images) {
    names.insert((image.code == CodeKind::kMachine ? "sm_" : "compute_") + image.arch.ToString());
  }
  return Concat("'", fatbin.owner, "' has ", llvm::join(names, ", "));
}

bool HasCode(const Fatbin& fatbin, CodeKind code) {
  return llvm::any_of(fatbin.images, [&](const FatbinImage& image) { return image.code == code; });
}

std::set<Arch> ArchsWith(const std::vector<Fatbin>& fatbins, CodeKind code) {
  std::set<Arch> archs;
  for (const Fatbin& fatbin : fatbins) {
    for (const FatbinImage& image : fatbin.images) {
      if (image.code == code) archs.insert(image.arch);
    }
  }
  return archs;
}

}  // namespace

StatusOr<DeviceLinkTargets> ChooseDeviceLinkTargets(const std::vector<Fatbin>& fatbins,
                                                    const std::vector<Arch>& requested, bool lto) {
  DeviceLinkTargets result;
  for (const Fatbin& fatbin : fatbins) {
    result.lto |= HasCode(fatbin, CodeKind::kLto) && (lto || !HasCode(fatbin, CodeKind::kMachine));
    result.debug |= llvm::any_of(fatbin.images, [](auto& image) { return image.debug; });
  }
  std::set<Arch> candidates = ArchsWith(fatbins, CodeKind::kMachine);
  if (candidates.empty()) candidates.insert(requested.begin(), requested.end());
  if (result.lto) candidates.merge(ArchsWith(fatbins, CodeKind::kLto));

  Words gaps;
  const auto add_served = [&](const std::set<Arch>& archs) {
    for (const Arch& arch : archs) {
      const Fatbin* lacking = FirstLacking(fatbins, arch, result.lto);
      if (lacking == nullptr) {
        result.targets.push_back({arch, arch});
      } else {
        gaps.push_back(Concat("sm_", arch.ToString(), " (", Describe(*lacking), ")"));
      }
    }
  };
  add_served(candidates);
  // If only PTX is common to the objects, it is still linked to machine code. Otherwise nvlink
  // would leave the link to the GPU driver, and a missing symbol would show only when the program
  // runs. The driver can still link the PTX for a newer GPU.
  if (result.targets.empty()) add_served(ArchsWith(fatbins, CodeKind::kPtx));
  if (result.targets.empty()) {
    return Error("the objects with relocatable device code have no target in common",
                 {Concat("cannot link for ", llvm::join(gaps, ", nor for ")),
                  "compile them all with the same --cuda-gpu-arch options"});
  }
  // nvcc refuses to make both sm_100 and sm_100f, which run on the same GPUs.
  const std::vector<Target> served = result.targets;
  std::erase_if(result.targets, [&](const Target& target) {
    const Arch family{target.arch.number, "f"};
    return target.arch.suffix.empty() && llvm::is_contained(served, Target{family, family});
  });
  if (!gaps.empty())
    result.warning = Concat("the device link leaves out ", llvm::join(gaps, " and "));
  return result;
}

Status RequireTarget(const std::vector<Fatbin>& fatbins, const Arch& target, bool lto) {
  const Fatbin* lacking = FirstLacking(fatbins, target, lto);
  if (lacking == nullptr) return OkStatus();
  return Error(Concat("cannot link device code for sm_", target.ToString()),
               {Describe(*lacking), "choose a target that every object has"});
}

}  // namespace gpucc
