#include "lib/prune/writer.h"

#include "lib/prune/locator.h"

namespace gpucc::prune {
namespace {

class Writer {
 public:
  Writer(StringRef text, ArrayRef<Directive> directives) : text_(text), reader_(text, directives) {
    out_.reserve(text.size());
  }

  std::string Run(ArrayRef<Piece> pieces, const std::vector<bool>& needed) {
    for (const auto& [index, piece] : llvm::enumerate(pieces)) {
      if (!needed[index] || piece.begin >= piece.end) continue;
      SkipTo(piece.begin);
      Write(piece.begin, piece.end);
    }
    SkipTo(text_.size());
    EndLine();
    return std::move(out_);
  }

 private:
  // Offsets only grow.
  void SkipTo(size_t offset) {
    while (!reader_.directives_ahead().empty()) {
      const Directive& directive = reader_.directives_ahead().front();
      if (directive.offset >= offset) break;
      const size_t end = directive.offset + directive.size;
      if (directive.role == Directive::kMarker || directive.role == Directive::kBinding) {
        reader_.MoveTo(end);
      } else if (directive.role == Directive::kIncludeMarker) {
        EndLine();
        out_ += text_.slice(directive.offset, end);
        written_ = reader_.MoveTo(end);
        written_column_ = directive.size;
        EndLine();
      } else {
        reader_.MoveTo(directive.offset);
        Write(directive.offset, end);
        EndLine();
      }
    }
    reader_.MoveTo(offset);
  }

  void Write(size_t begin, size_t end) {
    const Place& read = reader_.place();
    const size_t column = reader_.column();
    const bool same_file = read.file.data() == written_.file.data() || read.file == written_.file;
    const bool can_go_on =
        read.line > written_.line || (read.line == written_.line && column >= written_column_ &&
                                      (text_[begin] != '#' || written_column_ == 0));
    // Line feeds where they are shorter than a marker. Before the first marker there is no choice.
    if (same_file && read.flags == written_.flags && can_go_on &&
        (read.file.empty() || read.line - written_.line <= read.file.size())) {
      if (read.line > written_.line) written_column_ = 0;
      out_.append(read.line - written_.line, '\n');
    } else {
      EndLine();
      out_ += Concat("# ", read.line, " ", read.file, read.flags, "\n");
    }
    out_.append(column - written_column_, ' ');
    out_ += text_.slice(begin, end);
    written_ = reader_.MoveTo(end);
    written_column_ = reader_.column();
  }

  void EndLine() {
    if (written_column_ == 0) return;
    out_ += '\n';
    ++written_.line;
    written_column_ = 0;
  }

  StringRef text_;
  Locator reader_;

  std::string out_;
  Place written_;
  size_t written_column_ = 0;
};

}  // namespace

std::string WriteNeeded(StringRef text, const Outline& outline, const std::vector<bool>& needed) {
  return Writer(text, outline.directives).Run(outline.pieces, needed);
}

}  // namespace gpucc::prune
