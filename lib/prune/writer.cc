#include "lib/prune/writer.h"

namespace gpucc::prune {
namespace {

class Writer {
 public:
  Writer(StringRef text, ArrayRef<Directive> directives) : text_(text), directives_(directives) {
    out_.reserve(text.size());
  }

  // Offsets only grow.
  void Copy(size_t begin, size_t end) {
    SkipTo(begin);
    Write(begin, end);
  }

  std::string Finish() {
    SkipTo(text_.size());
    EndLine();
    return std::move(out_);
  }

 private:
  void SkipTo(size_t offset) {
    while (!directives_.empty() && directives_.front().offset < offset) {
      const Directive& directive = directives_.front();
      const size_t end = directive.offset + directive.size;
      if (directive.role == Directive::kMarker || directive.role == Directive::kBinding) {
        Read(end);
      } else if (directive.role == Directive::kIncludeMarker) {
        EndLine();
        out_ += text_.slice(directive.offset, end);
        Read(end);
        written_ = read_;
        written_column_ = directive.size;
        EndLine();
      } else {
        Read(directive.offset);
        Write(directive.offset, end);
        EndLine();
      }
    }
    Read(offset);
  }

  // Moves the place of reading up to `offset`.
  void Read(size_t offset) {
    for (; !directives_.empty() && directives_.front().offset < offset;
         directives_ = directives_.drop_front()) {
      const Directive& directive = directives_.front();
      if (!directive.is_marker()) continue;
      read_ = directive.place;
      --read_.line;  // Its own line feed is still to come.
      at_ = directive.offset;
    }
    const StringRef passed = text_.slice(at_, offset);
    if (const size_t last = passed.rfind('\n'); last != StringRef::npos) {
      read_.line += passed.count('\n');
      line_start_ = at_ + last + 1;
    }
    at_ = offset;
  }

  void Write(size_t begin, size_t end) {
    const size_t column = begin - line_start_;
    const bool same_file = read_.file.data() == written_.file.data() || read_.file == written_.file;
    const bool can_go_on =
        read_.line > written_.line || (read_.line == written_.line && column >= written_column_ &&
                                       (text_[begin] != '#' || written_column_ == 0));
    // Line feeds where they are shorter than a marker. Before the first marker there is no choice.
    if (same_file && read_.flags == written_.flags && can_go_on &&
        (read_.file.empty() || read_.line - written_.line <= read_.file.size())) {
      if (read_.line > written_.line) written_column_ = 0;
      out_.append(read_.line - written_.line, '\n');
    } else {
      EndLine();
      out_ += Concat("# ", read_.line, " ", read_.file, read_.flags, "\n");
    }
    out_.append(column - written_column_, ' ');
    out_ += text_.slice(begin, end);
    Read(end);
    written_ = read_;
    written_column_ = end - line_start_;
  }

  void EndLine() {
    if (written_column_ == 0) return;
    out_ += '\n';
    ++written_.line;
    written_column_ = 0;
  }

  StringRef text_;
  ArrayRef<Directive> directives_;  // Those not yet read.
  size_t at_ = 0;
  size_t line_start_ = 0;
  Place read_;

  std::string out_;
  Place written_;
  size_t written_column_ = 0;
};

}  // namespace

std::string WriteNeeded(StringRef text, const Outline& outline, const std::vector<bool>& needed) {
  Writer writer(text, outline.directives);
  for (const auto& [index, piece] : llvm::enumerate(outline.pieces)) {
    if (needed[index] && piece.begin < piece.end) writer.Copy(piece.begin, piece.end);
  }
  return writer.Finish();
}

}  // namespace gpucc::prune
