#include "lib/inspect/listing.h"

#include <map>
#include <set>

#include "lib/inspect/gpu_support.h"
#include "lib/support/json_text.h"
#include "llvm/Support/Format.h"

namespace gpucc {
namespace {

namespace json = llvm::json;
using Amount = std::optional<uint64_t>;

struct Column {
  const char* title;
  const char* key;  // In JSON.
  Amount (*of)(const KernelResources&);
};
constexpr Column kColumns[] = {
    {"registers", "registers", [](const KernelResources& r) { return Amount(r.registers); }},
    {"stack", "stack_bytes", [](const KernelResources& r) { return r.stack_bytes; }},
    {"shared", "shared_bytes", [](const KernelResources& r) { return Amount(r.shared_bytes); }},
    {"code", "code_bytes", [](const KernelResources& r) { return Amount(r.code_bytes); }},
};
constexpr unsigned kWidth = 9;
constexpr unsigned kWidthOfChange = 16;
constexpr size_t kMaxLackingShown = 5;

std::string TargetOf(const Kernel& kernel) {
  return Concat("sm_", kernel.arch.number, kernel.arch.suffix);
}

std::string Shown(Amount amount) { return amount ? std::to_string(*amount) : "?"; }

// A file's names must not be able to steer the terminal.
std::string Printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return text;
}

std::string Row(StringRef target, unsigned width,
                llvm::function_ref<std::string(const Column&)> cell, const std::string& rest) {
  std::string row = Concat("  ", llvm::left_justify(target, 7));
  for (const Column& column : kColumns)
    row += Concat(" ", llvm::right_justify(cell(column), width));
  return Concat(row, "  ", Printable(rest), "\n");
}

std::string Heading(unsigned width) {
  return Row("target", width, [](const Column& column) { return column.title; }, "kernel");
}

std::string DescribeSupport(const Inventory& inventory) {
  GpuSupport support = SupportOf(inventory.modules);
  std::string text;
  const auto line = [&](StringRef label, const Words& words) {
    if (!words.empty())
      text += Concat("  ", llvm::left_justify(label, 18), Printable(llvm::join(words, " ")), "\n");
  };
  if (support.runs_on_later_gpus) support.through_ptx.emplace_back("and later GPUs");
  if (support.lacking.size() > kMaxLackingShown) {
    support.lacking.resize(kMaxLackingShown);
    support.lacking.emplace_back("and more");
  }
  line("runs natively on", support.native);
  line("through PTX on", support.through_ptx);
  line("only in part on", support.in_part);
  line("for lack of", support.lacking);
  if (inventory.has_lto_code) text += "  has LTO code, which a device link has yet to compile\n";
  return text.empty() ? "  has no CUDA kernels\n" : text;
}

json::Value JsonOf(const KernelResources& resources) {
  json::Object object{{"reserved_shared_bytes", resources.reserved_shared_bytes}};
  for (const Column& column : kColumns) object[column.key] = column.of(resources);
  return object;
}

json::Value JsonOfSupport(const Inventory& inventory) {
  const GpuSupport support = SupportOf(inventory.modules);
  return json::Object{{"native", support.native},
                      {"through_ptx", support.through_ptx},
                      {"in_part", support.in_part},
                      {"lacking", JsonTexts(support.lacking)},
                      {"later_gpus", support.runs_on_later_gpus}};
}

struct Change {
  std::string name;
  std::string target;
  std::optional<KernelResources> before;
  std::optional<KernelResources> after;
};

// Several sources may each have a kernel of one name. Those that stayed the same are left out.
std::vector<Change> ChangesBetween(const Inventory& before, const Inventory& after) {
  std::map<std::pair<std::string, std::string>, std::array<std::set<KernelResources>, 2>> kernels;
  for (const int side : {0, 1}) {
    for (const Kernel& kernel : (side == 0 ? before : after).kernels)
      kernels[{kernel.name, TargetOf(kernel)}][side].insert(kernel.resources);
  }
  std::vector<Change> changes;
  for (const auto& [key, sides] : kernels) {
    std::vector<KernelResources> gone;
    std::vector<KernelResources> come;
    std::ranges::set_difference(sides[0], sides[1], std::back_inserter(gone));
    std::ranges::set_difference(sides[1], sides[0], std::back_inserter(come));
    for (const auto& [old_one, new_one] : llvm::zip_longest(gone, come))
      changes.push_back({key.first, key.second, old_one, new_one});
  }
  return changes;
}

}  // namespace

Status SortKernels(std::vector<Kernel>& kernels, StringRef order) {
  const Column* column = llvm::find_if(kColumns, [&](auto& c) { return order == c.title; });
  const bool is_amount = column != std::end(kColumns);
  if (!is_amount && !IsOneOf(order, {"name", "target"})) {
    return Error(Concat("cannot sort by '", order, "'"),
                 {.hint = "use name, target, registers, stack, shared or code"});
  }
  const auto rank = [&](const Kernel& kernel) -> uint64_t {
    if (is_amount) return UINT64_MAX - column->of(kernel.resources).value_or(UINT64_MAX);
    return order == "target" ? kernel.arch.number : 0;
  };
  llvm::stable_sort(kernels, [&](const Kernel& a, const Kernel& b) {
    return std::forward_as_tuple(rank(a), a.name, a.arch.number, a.arch.suffix) <
           std::forward_as_tuple(rank(b), b.name, b.arch.number, b.arch.suffix);
  });
  return OkStatus();
}

std::string ListKernels(ArrayRef<InspectedFile> files) {
  std::string text;
  for (const auto& [path, inventory] : files) {
    text += Concat(text.empty() ? "" : "\n", Printable(path), "\n", DescribeSupport(inventory));
    if (!inventory.kernels.empty()) text += "\n" + Heading(kWidth);
    for (const Kernel& kernel : inventory.kernels) {
      const StringRef member = StringRef(kernel.owner).substr(path.size()).trim("()");
      text += Row(
          TargetOf(kernel), kWidth, [&](const Column& c) { return Shown(c.of(kernel.resources)); },
          Concat(kernel.name, member.empty() ? "" : "  in ", member));
    }
  }
  return text;
}

std::string ListKernelsAsJson(ArrayRef<InspectedFile> files) {
  json::Array kernels;
  json::Array summaries;
  for (const auto& [path, inventory] : files) {
    summaries.push_back(json::Object{{"file", JsonText(path)},
                                     {"gpus", JsonOfSupport(inventory)},
                                     {"has_lto_code", inventory.has_lto_code}});
    for (const Kernel& kernel : inventory.kernels) {
      kernels.push_back(JsonOf(kernel.resources));
      json::Object& object = *kernels.back().getAsObject();
      object["name"] = JsonText(kernel.name);
      object["symbol"] = JsonText(kernel.symbol);
      object["target"] = TargetOf(kernel);
      object["file"] = JsonText(kernel.owner);
    }
  }
  const json::Value all =
      json::Object{{"files", std::move(summaries)}, {"kernels", std::move(kernels)}};
  return Concat(all, "\n");
}

std::string ListChanges(const Inventory& before, const Inventory& after) {
  std::string text;
  if (DescribeSupport(before) != DescribeSupport(after))
    text = Concat("before\n", DescribeSupport(before), "after\n", DescribeSupport(after), "\n");
  const std::vector<Change> changes = ChangesBetween(before, after);
  text += changes.empty() ? "no kernel's resources changed\n" : Heading(kWidthOfChange);
  for (const Change& change : changes) {
    const auto cell = [&](const Column& column) {
      std::string old_one = Shown(column.of(change.before ? *change.before : *change.after));
      const std::string new_one = change.after ? Shown(column.of(*change.after)) : old_one;
      return old_one == new_one ? old_one : Concat(old_one, " -> ", new_one);
    };
    text +=
        Row(change.target, kWidthOfChange, cell,
            Concat(change.before ? "" : "added: ", change.after ? "" : "removed: ", change.name));
  }
  return text;
}

std::string ListChangesAsJson(const Inventory& before, const Inventory& after) {
  json::Array list;
  for (const Change& change : ChangesBetween(before, after)) {
    list.push_back(json::Object{{"name", JsonText(change.name)},
                                {"target", change.target},
                                {"before", change.before ? JsonOf(*change.before) : nullptr},
                                {"after", change.after ? JsonOf(*change.after) : nullptr}});
  }
  const json::Value all = json::Object{{"changes", std::move(list)},
                                       {"gpus_before", JsonOfSupport(before)},
                                       {"gpus_after", JsonOfSupport(after)}};
  return Concat(all, "\n");
}

}  // namespace gpucc
