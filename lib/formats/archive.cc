// A thin archive holds a header for each member, and in place of its bytes the path of a file. When
// GNU ar adds an ordinary archive to a thin one, each header names that archive and the place of
// the member in it. LLVM cannot read such headers, so thin archives are read here.
#include "lib/formats/archive.h"

#include <map>

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "llvm/Object/Archive.h"

namespace gpucc {
namespace {

using llvm::expectedToOptional;
using llvm::object::Archive;

constexpr StringRef kThinMagic = "!<thin>\n";
constexpr size_t kHeaderBytes = 60;
constexpr size_t kNameBytes = 16;
constexpr size_t kSizeOffset = 48;
constexpr size_t kSizeBytes = 10;

struct Member {
  StringRef name;
  StringRef bytes;
};

// Calls `visit` with each member of an ordinary archive and the offset of its header, for as long
// as it returns true. Gives false if the archive is damaged.
bool VisitOrdinaryMembers(StringRef bytes,
                          llvm::function_ref<bool(const Member&, uint64_t)> visit) {
  const auto archive = expectedToOptional(Archive::create({bytes, ""}));
  if (!archive || (*archive)->isThin()) return false;
  bool is_whole = true;
  llvm::Error error = llvm::Error::success();
  for (const Archive::Child& child : (*archive)->children(error)) {
    const Member member{expectedToOptional(child.getName()).value_or("?"),
                        expectedToOptional(child.getBuffer()).value_or("")};
    // LLVM believes the size in the header of a member that is cut off.
    is_whole = member.bytes.empty() ||
               member.bytes.size() <= static_cast<size_t>(bytes.end() - member.bytes.begin());
    if (!is_whole || !visit(member, child.getChildOffset())) break;
  }
  return !llvm::errorToBool(std::move(error)) && is_whole;
}

struct ThinMember {
  StringRef path;       // From the thin archive's folder.
  uint64_t offset = 0;  // If not zero, `path` is an archive, and the member's header is here.
};

std::vector<ThinMember> ThinMembers(StringRef bytes) {
  std::vector<ThinMember> members;
  StringRef paths;
  bytes = bytes.drop_front(kThinMagic.size());
  while (bytes.size() >= kHeaderBytes) {
    StringRef name = bytes.take_front(kNameBytes).rtrim(' ');
    uint64_t size = 0;
    if (!llvm::to_integer(bytes.substr(kSizeOffset, kSizeBytes).rtrim(' '), size, 10)) break;
    bytes = bytes.drop_front(kHeaderBytes);
    if (IsOneOf(name, {"/", "/SYM64/", "//"})) {  // The symbol index, or the table of paths.
      if (name == "//") paths = bytes.take_front(size);
      bytes = bytes.substr(llvm::alignTo(size, 2));
    } else if (uint64_t at = 0; name.consume_front("/") && !name.consumeInteger(10, at)) {
      ThinMember& member = members.emplace_back(ThinMember{paths.substr(at).split("/\n").first});
      if (name.consume_front(":")) name.consumeInteger(10, member.offset);
    } else {
      members.push_back({name.rtrim('/')});
    }
  }
  return members;
}

bool VisitThinMembers(StringRef bytes, const std::string& path, MemberVisitor visit) {
  // The members of one inner archive follow each other, so only the last file is kept open.
  std::string open_path;
  std::unique_ptr<llvm::MemoryBuffer> file;
  std::map<uint64_t, Member> inner;
  bool is_whole = true;
  for (const ThinMember& member : ThinMembers(bytes)) {
    if (std::string next = JoinPath(ParentPath(path), member.path); next != open_path) {
      open_path = std::move(next);
      file = IsRegularFile(open_path) ? MapFile(open_path).value_or(nullptr) : nullptr;
      inner.clear();
    }
    is_whole &= file != nullptr;
    if (!file) continue;
    if (member.offset == 0) {
      if (!visit(Concat(path, "(", member.path, ")"), file->getBuffer())) break;
      continue;
    }
    const auto index = [&](const Member& one, uint64_t at) {
      return inner.emplace(at, one).second;
    };
    if (inner.empty()) VisitOrdinaryMembers(file->getBuffer(), index);
    const auto found = inner.find(member.offset);
    is_whole &= found != inner.end();
    if (found == inner.end()) continue;
    if (!visit(Concat(path, "(", member.path, "(", found->second.name, "))"), found->second.bytes))
      break;
  }
  return is_whole;
}

}  // namespace

bool IsArchive(StringRef bytes) { return StartsWithAny(bytes, {"!<arch>\n", kThinMagic}); }

bool VisitMembers(StringRef bytes, const std::string& path, MemberVisitor visit) {
  if (bytes.starts_with(kThinMagic)) return VisitThinMembers(bytes, path, visit);
  return VisitOrdinaryMembers(bytes, [&](const Member& member, uint64_t /*offset*/) {
    return visit(Concat(path, "(", member.name, ")"), member.bytes);
  });
}

}  // namespace gpucc
