#include "lib/backends/nvcc/skeleton.h"

#include "llvm/ADT/DenseSet.h"

namespace gpucc {
namespace {

constexpr StringRef kPlace = "\n__gpucc_cut_text__\n";

constexpr auto IsNameCharacter = [](char c) { return llvm::isAlnum(c) || c == '_'; };

// The length of the name, number, literal or other character that `line` starts with. Zero for a
// comment, a raw string, a continuation, or anything else that takes a full lexer.
size_t TokenLength(StringRef line) {
  const char first = line.front();
  if (IsNameCharacter(first)) {
    const size_t length = llvm::find_if_not(line, IsNameCharacter) - line.begin();
    const char next = length < line.size() ? line[length] : ' ';
    // Unless it follows a literal's prefix, a ' separates digits, as in 1'000 and 0x1.f'fp0.
    const bool separates_digits =
        next == '\'' && !IsOneOf(line.take_front(length), {"L", "u", "U", "u8"});
    const bool starts_raw_string = next == '"' && line[length - 1] == 'R';
    return separates_digits || starts_raw_string ? 0 : length;
  }
  if (first == '"' || first == '\'') {
    for (size_t at = 1; at < line.size(); at += line[at] == '\\' ? 2 : 1) {
      if (line[at] == first) return line.take_front(at).contains("??") ? 0 : at + 1;
    }
    return 0;
  }
  const bool plain = llvm::isPrint(first) && first != '#' && first != '\\' && first != '$' &&
                     !line.starts_with("/*") && !line.starts_with("//") &&
                     !line.starts_with("%:") && !line.starts_with("??");
  return plain ? 1 : 0;
}

template <typename Visitor>
bool ForEachToken(StringRef line, Visitor visit) {
  while (!line.empty()) {
    const bool is_blank = line.front() == ' ' || line.front() == '\t';
    const size_t length = is_blank ? 1 : TokenLength(line);
    if (length == 0) return false;
    if (!is_blank) visit(line.take_front(length));
    line = line.drop_front(length);
  }
  return true;
}

bool LexesPlainly(StringRef line) {
  return ForEachToken(line, [](StringRef) {});
}

bool IsMarker(StringRef line) {
  return line.size() > 2 && line.starts_with("# ") && llvm::isDigit(line[2]);
}

// Goes through the source in sections, and cuts out those that need no preprocessing. A section
// starts at a line marker that names a file, so its line numbers do not depend on the section
// before. A Read function gives false for a line that it does not understand, and nothing after
// that line is cut.
class Cutter {
 public:
  explicit Cutter(StringRef source) : rest_(source), section_(source.begin()) {}

  Skeleton Run() {
    while (!rest_.empty() && ReadLine(NextLine())) {
    }
    EndCut();
    skeleton_.text.append(section_, rest_.end());
    return std::move(skeleton_);
  }

 private:
  StringRef NextLine() {
    const StringRef line = rest_.take_front(rest_.find('\n'));
    rest_ = rest_.substr(line.size() + 1);
    return line;
  }

  bool ReadLine(StringRef line) {
    const bool is_pragma = line.starts_with("#pragma ");
    if (line == "#if 0") return ReadDeadBlock();
    if (line.starts_with("#") && !IsMarker(line) && !is_pragma) return ReadDirective(line);
    if (open_conditions_ != 0) return false;
    if (!(IsMarker(line) ? ReadMarker(line) : is_pragma ? ReadPragma(line) : ReadCode(line))) {
      return false;
    }
    (plain_ += line) += '\n';
    return true;
  }

  bool ReadDeadBlock() {
    size_t lines = 1;
    for (int depth = 1; depth > 0; ++lines) {
      if (rest_.empty()) return false;
      StringRef line = NextLine();
      if (line == "#if 0") {
        ++depth;
      } else if (line == "#endif") {
        --depth;
      } else {
        line.consume_front(IsMarker(line) ? "#" : "#pragma ");
        if (!LexesPlainly(line)) return false;
      }
    }
    if (!IsMarker(rest_)) plain_.append(lines, '\n');
    return true;
  }

  bool ReadDirective(StringRef line) {
    keep_section_ = true;
    if (line.starts_with("#if")) {
      ++open_conditions_;
    } else if (line == "#endif") {
      --open_conditions_;
    } else if (line.consume_front("#define ")) {
      if (const StringRef name = line.take_while(IsNameCharacter); !name.empty()) {
        own_macros_.insert(name);
      }
    } else if (!StartsWithAny(line, {"#include ", "#undef "})) {
      return false;
    }
    line.consume_front("#");
    return LexesPlainly(line);
  }

  bool ReadMarker(StringRef line) {
    if (llvm::all_of(line.drop_front(2), llvm::isDigit)) return true;
    if (!line.ends_with("\"") && !line.ends_with("\" 3")) return false;
    if (keep_section_) {
      EndCut();
      skeleton_.text.append(section_, line.begin());
    } else {
      cut_ += plain_;
    }
    // If a kept section ends in a name or inside parentheses, a macro call may go on in the next
    // section, so that is kept too.
    keep_section_ &= open_parentheses_ != 0 || ends_in_name_;
    section_ = line.begin();
    plain_.clear();
    return true;
  }

  bool ReadPragma(StringRef line) {
    return !ContainsAny(line, {"once", "_macro", "poison", "system_header", "dependency"}) &&
           ForEachToken(line.drop_front(), [&](StringRef token) { NoteIfName(token); });
  }

  bool ReadCode(StringRef line) {
    return ForEachToken(line, [&](StringRef token) {
      ends_in_name_ = NoteIfName(token);
      if (token.front() == '(') ++open_parentheses_;
      if (token.front() == ')') --open_parentheses_;
    });
  }

  bool NoteIfName(StringRef token) {
    if (!llvm::isAlpha(token.front()) && token.front() != '_') return false;
    if (!keep_section_ && !names_.contains(token)) {
      keep_section_ = own_macros_.contains(token);
      if (!keep_section_) names_.insert(token);
    }
    return true;
  }

  void EndCut() {
    if (!cut_.empty()) {
      skeleton_.text += "#if 0";
      for (const StringRef name : names_) (skeleton_.text += "||defined ") += name;
      skeleton_.text += Concat("\n#error a macro is used in what was cut\n#endif", kPlace);
      skeleton_.cuts.push_back(std::exchange(cut_, ""));
    }
    names_.clear();
  }

  StringRef rest_;
  Skeleton skeleton_;
  llvm::DenseSet<StringRef> own_macros_;
  int open_conditions_ = 0;
  int open_parentheses_ = 0;
  bool ends_in_name_ = false;

  std::string cut_;                  // The sections since the last that was kept.
  llvm::DenseSet<StringRef> names_;  // Every identifier in `cut_`, and perhaps more.

  const char* section_;
  std::string plain_;  // The section so far, as it would be in a cut.
  bool keep_section_ = true;
};

}  // namespace

Skeleton MakeSkeleton(StringRef source) { return Cutter(source).Run(); }

std::optional<std::string> FillSkeleton(StringRef preprocessed, const Words& cuts) {
  if (preprocessed.count(kPlace.trim()) != cuts.size()) return std::nullopt;
  size_t size = preprocessed.size();
  for (const std::string& cut : cuts) size += cut.size();
  std::string text;
  text.reserve(size);
  for (const std::string& cut : cuts) {
    const size_t at = preprocessed.find(kPlace);
    if (at == StringRef::npos) return std::nullopt;
    (text += preprocessed.take_front(at + 1)) += cut;
    preprocessed = preprocessed.drop_front(at + kPlace.size());
  }
  text += preprocessed;
  return text;
}

}  // namespace gpucc
