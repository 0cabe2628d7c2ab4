// Compares gpucc's preprocessor with gcc on seeded random sources. GPUCC_TEST_SOURCES sets how
// many.

#include <random>

#include "tests/unit/beside_gcc.h"

namespace gpucc::preprocess {
namespace {

// What the sources mean is of no account, but nearly all can be preprocessed.
class Author {
 public:
  explicit Author(unsigned seed) : random_(seed) {}

  size_t Below(size_t bound) { return random_() % bound; }

  // Each of `headers` may be included.
  std::string File(const Words& headers) {
    std::string lines = Lines(headers, 2);
    const std::string guard = Concat("GUARD", Below(1000));
    switch (headers.size() == kHeaders.size() ? 0 : Below(6)) {
      case 1:
        return "#pragma once\n" + lines;
      case 2:
        return Concat("#ifndef ", guard, "\n#define ", guard, "\n", lines, "#endif\n");
      case 3:
        return Concat(Lines({}, 0), "#pragma GCC system_header\n", lines);
      default:
        return lines;
    }
  }

  // Mostly in directives, where a slip could leave the wrong macros behind unseen.
  std::string WithSlip(std::string text) {
    const size_t at = std::min(text.find('#', Below(text.size() + 1)), text.size()) + Below(16);
    const std::string slip = OneOf(
        "$|\xC3\xA9|\\u00e9|\\|\\\n|?\?/\n|%:|<:|'|\"|/*|*/|//|R\"(|#|@|\t|\f|\v|\n|1|,|(|)| |",
        "|");
    return text.replace(std::min(at, text.size()), Below(2), slip);
  }

  // Lines that could open or close a comment, a literal or a header's name, and so hide an #else.
  std::string SkippedText() {
    std::string text;
    for (size_t lines = 1 + Below(2); lines > 0; --lines) {
      text += OneOf("|||#|#include |#import |#define A |#pragma |#error ", "|");
      for (size_t n = 1 + Below(6); n > 0; --n) {
        text += OneOf(
            "<|<|>|>|/*|/*|*/|//|/|*|'|'|\"|\"|\"a\"|R|R\"(|)\"|)|u8|1|1'0|.|e+|a|$|\xC3\xA9|"
            "\xE2\x80\x9C|\\u00e9|\\|\\\n|\\ \r\n|?\?/|%:|<:|#| |\v|\f",
            "|");
      }
      text += OneOf("\n|\n|\r\n", "|");
    }
    return text;
  }

  static constexpr std::array kHeaders = {"system/s.h", "user/u.h", "system/t.h", "near.h"};

 private:
  std::string OneOf(StringRef choices, StringRef separator = " ") {
    llvm::SmallVector<StringRef> all;
    choices.split(all, separator);
    return all[Below(all.size())].str();
  }

  std::string Gap(bool in_text) {
    if (Below(12) > 0) return Below(3) > 0 ? " " : "";
    if (in_text && Below(2) > 0) return OneOf("\n|\n   |// c\n|\n\n\n\n\n\n\n\n\n\t|/*\n*/", "|");
    return OneOf("  |/**/|\\\n| \\\n ", "|");
  }

  // `parameters` is null for text.
  std::string Piece(const char* parameters, int depth) {
    const bool has_parameters = parameters != nullptr && *parameters != '\0';
    const auto inner = [&] { return Pieces(parameters, depth - 1); };
    switch (Below(depth > 0 ? 14 : 9)) {
      case 0:
        return OneOf("+ - < > = & | . :: -> * ! ; [ ] { } <= << ^ ? ~ ... 1.5 .5 1e 0x1p") + " ";
      case 1:
        return OneOf("+ - = & * ; ! > a b L u8 7 \"s\\n\" 'c' L\"w\" R\"(r)\"");
      case 2:
      case 3:
        return OneOf("A B C ARCH F G V");
      case 4:
        return Below(4) > 0 ? "x" : OneOf("__LINE__ __FILE__ __COUNTER__ __GNUC__");
      case 5:
      case 6:
        return has_parameters ? OneOf(parameters) : "y";
      case 7:
        if (!has_parameters) return Below(4) > 0 ? "" : "A ## B" + OneOf(" 1");
        return Concat(OneOf("#|# |x ## |A##|, ## ", "|"), OneOf(parameters), " ");
      case 8:
        if (Below(4) > 0) return "z";
        return Concat(" _Pragma(\"", OneOf("unroll 2|GCC diagnostic push|nv_x \\\"A\\\"", "|"),
                      "\")");
      case 9:
        return Concat("(", inner(), ")");
      case 10:
      case 11:
        return Concat(" F", Gap(parameters == nullptr), "(", inner(), ")");
      case 12:
        return Concat(" G(", inner(), ",", inner(), ")");
      default:
        return Concat(" V(", inner(), Below(2) > 0 ? "," + inner() : "", ")");
    }
  }

  std::string Pieces(const char* parameters, int depth) {
    std::string text;
    for (size_t n = Below(4); n > 0; --n)
      text += Gap(parameters == nullptr) + Piece(parameters, depth);
    return text;
  }

  std::string Definition() {
    const std::pair<const char*, const char*> heads[] = {{"A", ""},
                                                         {"B", ""},
                                                         {"C", ""},
                                                         {"F(p)", "p"},
                                                         {"G(p, q)", "p q"},
                                                         {"V(...)", "__VA_ARGS__"},
                                                         {"V(p, r...)", "p r"}};
    const auto [head, parameters] = heads[Below(std::size(heads))];
    return Concat("#undef ", head[0], "\n#define ", head, " ", Pieces(parameters, 2), "\n");
  }

  std::string Condition(int depth) {
    if (depth == 0 || Below(4) == 0) {
      return OneOf(
          "ARCH ARCH 0 1 2u 010 0x1fL true none defined(A) defined(ARCH) __GNUC__ "
          "__has_include(<u.h>) __has_include(\"no.h\") __has_builtin(__builtin_expect)");
    }
    switch (Below(6)) {
      case 0:
        return Concat(OneOf("! - ~ not"), " ", Condition(depth - 1));
      case 1:
        return Concat("(", Condition(depth - 1), " ? ", Condition(depth - 1), " : ", Condition(0),
                      ")");
      default:
        return Concat(Condition(depth - 1), " ", OneOf("&& || == != < >= + - * & | ^ >> and"), " ",
                      Condition(depth - 1));
    }
  }

  std::string Include(const Words& headers) {
    if (headers.empty()) return "#\n";
    const StringRef path = headers[Below(headers.size())];
    if (!path.contains('/')) return Concat("#include \"", path, "\"\n");
    return Concat(
        Below(2) > 0 ? "#include <" + FileName(path) + ">" : "#include \"" + FileName(path) + "\"",
        "\n");
  }

  std::string Line(const Words& headers, int depth) {
    const auto inner = [&] { return Lines(headers, depth - 1); };
    switch (Below(depth > 0 ? 12 : 10)) {
      case 0:
      case 1:
      case 2:
        return Definition();
      case 3:
      case 4:
        return Include(headers);
      case 5:
        return Concat("#", Gap(false), "pragma ",
                      OneOf("unroll A|GCC diagnostic pop|push_macro(\"A\")|pop_macro(\"A\")", "|"),
                      "\n");
      case 10:
        return Concat("#if ", Condition(2), "\n", inner(), "#elif ", Condition(1), "\n", inner(),
                      "#else\n", inner(), "#endif\n");
      case 11:
        return Concat(OneOf("#ifdef #ifndef"), " ", OneOf("A ARCH"), "\n", inner(), "#endif\n");
      default:
        return Concat(Pieces(nullptr, 3), Pieces(nullptr, 2), "\n");
    }
  }

  std::string Lines(const Words& headers, int depth) {
    std::string text;
    for (size_t n = 1 + Below(depth == 2 ? 12 : 3); n > 0; --n) text += Line(headers, depth);
    return text;
  }

  std::mt19937 random_;
};

using RandomSources = BesideGcc;

unsigned NumberFrom(const char* variable, unsigned otherwise) {
  unsigned number = 0;
  return llvm::to_integer(GetEnv(variable), number) ? number : otherwise;
}

TEST_F(RandomSources, AreRefusedOrComeOutAsFromGcc) {
  const unsigned sources = NumberFrom("GPUCC_TEST_SOURCES", 60);
  const unsigned first = NumberFrom("GPUCC_TEST_SEED", 0);
  unsigned compared = 0;
  for (unsigned seed = first; seed < first + sources && !HasFailure(); ++seed) {
    Author author(seed);
    Words headers;
    std::string files;
    for (size_t i = 0; i <= Author::kHeaders.size(); ++i) {
      const std::string path = i < Author::kHeaders.size() ? Author::kHeaders[i] : "a.cu";
      std::string text = author.File(headers);
      if (author.Below(12) == 0) text = author.WithSlip(text);
      if (path == "a.cu") text += "A B C F(1) G(1, 2) V(1, 2)\n";
      Put(path, text);
      headers.push_back(path);
      files += Concat("==> ", path, "\n", text);
    }
    options_[0] = author.Below(2) > 0 ? "-std=c++17" : "-std=gnu++20";
    user_headers_only_ = author.Below(2) > 0;
    Preprocessor preprocessor = Must(Make());
    for (const Words& macros : {Words{"ARCH=2"}, Words{"ARCH"}, Words{}}) {
      const Request request{.source = "a.cu", .macros = macros};
      const StatusOr<Output> output = preprocessor.Run(request);
      if (!output.ok() || HasFailure()) continue;
      ExpectAsGcc(request, *output);
      EXPECT_FALSE(HasFailure()) << "seed " << seed << ", " << options_[0] << ", -D"
                                 << llvm::join(macros, "") << "\n"
                                 << files;
      ++compared;
    }
  }
  EXPECT_GT(compared, sources);
}

TEST_F(RandomSources, HideTheSameDirectivesAsFromGcc) {
  const unsigned sources = NumberFrom("GPUCC_TEST_SOURCES", 60);
  const unsigned first = NumberFrom("GPUCC_TEST_SEED", 0);
  Preprocessor preprocessor = Must(Make());
  unsigned compared = 0;
  for (unsigned seed = first; seed < first + sources && !HasFailure(); ++seed) {
    // The comment after the #else ends any comment or raw string that has hidden it.
    const std::string text =
        Concat("#if 0\n", Author(seed).SkippedText(), "#else\nseen // */ )\"\n#endif\n");
    const Request request{.source = Concat(seed, ".cu")};
    Put(request.source, text);
    const StatusOr<Output> output = preprocessor.Run(request);
    if (!output.ok()) continue;
    ExpectAsGcc(request, *output);
    EXPECT_FALSE(HasFailure()) << "seed " << seed << "\n" << text;
    ++compared;
  }
  EXPECT_GT(compared, sources / 3);
}

}  // namespace
}  // namespace gpucc::preprocess
