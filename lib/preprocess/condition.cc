#include "lib/preprocess/condition.h"

#include "llvm/ADT/StringSwitch.h"

namespace gpucc::preprocess {
namespace {

constexpr size_t kMaxNesting = 200;
constexpr int64_t kBits = 64;

// Wide enough for any result of two operands, but for the product of two large unsigned ones.
__extension__ using Wide = __int128;

struct Value {
  Wide number = 0;
  bool is_unsigned = false;
};

Value Truth(bool holds) { return {holds ? 1 : 0}; }

StringRef OperatorOf(const Token& token) {
  if (token.kind != Kind::kName) return token.kind == Kind::kPunctuator ? token.text() : "";
  if (IsOneOf(token.text(), {"and_eq", "or_eq", "xor_eq"})) return "=";
  return llvm::StringSwitch<StringRef>(token.text())
      .Case("and", "&&")
      .Case("or", "||")
      .Case("not", "!")
      .Case("not_eq", "!=")
      .Case("bitand", "&")
      .Case("bitor", "|")
      .Case("xor", "^")
      .Case("compl", "~")
      .Default("");
}

// Zero for what is no binary operator.
int PrecedenceOf(StringRef op) {
  // From the loosest binding to the tightest.
  static constexpr StringRef kLevels[] = {"||",    "&&",        "|",     "^",   "&",
                                          "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
  for (const auto& [level, operators] : llvm::enumerate(kLevels)) {
    if (llvm::is_contained(llvm::split(operators, ' '), op)) return static_cast<int>(level) + 1;
  }
  return 0;
}

std::optional<Value> ParseInteger(StringRef text) {
  const StringRef digits = text.rtrim("uUlL");
  StringRef suffix = text.drop_front(digits.size());
  const bool is_unsigned =
      suffix.consume_front_insensitive("u") || suffix.consume_back_insensitive("u");
  uint64_t number = 0;
  if (!IsOneOf(suffix, {"", "l", "L", "ll", "LL"}) || digits.contains_insensitive('o') ||
      digits.getAsInteger(0, number) || (!is_unsigned && number > INT64_MAX)) {
    return std::nullopt;
  }
  return Value{number, is_unsigned};
}

// Nothing if the result is undefined.
std::optional<Value> Apply(StringRef op, Value left, Value right) {
  const Wide a = left.number;
  const Wide b = right.number;
  if (op == "||") return Truth(a != 0 || b != 0);
  if (op == "&&") return Truth(a != 0 && b != 0);
  if (op == "<<" || op == ">>") {
    if (a < 0 || a > INT64_MAX || b < 0 || b >= kBits) return std::nullopt;
    return Value{op == "<<" ? a << b : a >> b, left.is_unsigned};
  }
  const bool is_unsigned = left.is_unsigned || right.is_unsigned;
  if (is_unsigned && (a < 0 || b < 0)) return std::nullopt;
  if (op == "==") return Truth(a == b);
  if (op == "!=") return Truth(a != b);
  if (op == "<") return Truth(a < b);
  if (op == ">") return Truth(a > b);
  if (op == "<=") return Truth(a <= b);
  if (op == ">=") return Truth(a >= b);
  if (op == "|") return Value{a | b, is_unsigned};
  if (op == "^") return Value{a ^ b, is_unsigned};
  if (op == "&") return Value{a & b, is_unsigned};
  if (op == "+") return Value{a + b, is_unsigned};
  if (op == "-") return Value{a - b, is_unsigned};
  if (op == "*") {
    if (a > INT64_MAX && b > INT64_MAX) return std::nullopt;
    return Value{a * b, is_unsigned};
  }
  if (b == 0) return std::nullopt;
  return Value{op == "/" ? a / b : a % b, is_unsigned};
}

bool Fits(Value value) {
  return value.is_unsigned ? value.number >= 0 && value.number <= UINT64_MAX
                           : value.number >= INT64_MIN && value.number <= INT64_MAX;
}

// Each function takes `counts`, which is false in an operand that is not evaluated, such as the one
// after `0 &&`. Overflow or division by zero is no error there.
class Parser {
 public:
  Parser(Expander& expander, Cursor& cursor) : expander_(expander), cursor_(cursor) {}

  bool Run() {
    Advance();
    const Value value = Conditional(true);
    if (token_.kind != Kind::kEnd) Fail();
    return value.number != 0;
  }

 private:
  Value Fail() {
    cursor_.refusal.Because("an #if is unusual");
    Advance();
    return {};
  }

  void Advance() {
    token_ = expander_.NextSpelled();
    operator_ = OperatorOf(token_);
  }

  bool Take(StringRef op) {
    if (operator_ != op) return false;
    Advance();
    return true;
  }

  // Refuses an undefined or overflowing result, unless the operand is not evaluated. Inside ?: it
  // is refused even then, since its signedness affects the other branch's value.
  Value Checked(std::optional<Value> value, bool counts) {
    if (value && Fits(*value)) return *value;
    if (counts || open_choices_ > 0) return Fail();
    return {};
  }

  Value Conditional(bool counts) {
    const Value test = Binary(1, counts);
    expander_.set_counts(counts && test.number != 0);
    if (!Take("?")) return test;
    if (++open_choices_ > kMaxNesting) return Fail();
    const Value yes = Conditional(counts && test.number != 0);
    expander_.set_counts(counts && test.number == 0);
    if (!Take(":")) return Fail();
    const Value no = Conditional(counts && test.number == 0);
    --open_choices_;
    if (yes.is_unsigned != no.is_unsigned && (yes.number < 0 || no.number < 0)) return Fail();
    return {test.number != 0 ? yes.number : no.number, yes.is_unsigned || no.is_unsigned};
  }

  Value Binary(int weakest, bool counts) {
    Value left = Unary(counts);
    while (PrecedenceOf(operator_) >= weakest) {
      const StringRef op = operator_;
      const bool is_decided = op == (left.number != 0 ? "||" : "&&");
      expander_.set_counts(counts && !is_decided);
      Advance();
      const Value right = Binary(PrecedenceOf(op) + 1, counts && !is_decided);
      left = Checked(Apply(op, left, right), counts);
    }
    return left;
  }

  Value Unary(bool counts) {
    if (++depth_ > kMaxNesting) return Fail();
    Value value;
    if (Take("(")) {
      value = Conditional(counts);
      if (!Take(")")) Fail();
    } else if (Take("!")) {
      value = Truth(Unary(counts).number == 0);
    } else if (Take("+")) {
      value = Unary(counts);
    } else if (Take("-")) {
      value = Unary(counts);
      value.number = -value.number;
    } else if (Take("~")) {
      value = Unary(counts);
      value.number = value.is_unsigned ? UINT64_MAX - value.number : ~value.number;
    } else {
      value = Operand();
    }
    --depth_;
    return Checked(value, counts);
  }

  Value Operand() {
    std::optional<Value> value;
    if (token_.kind == Kind::kNumber) {
      value = ParseInteger(token_.text());
    } else if (token_.kind == Kind::kName && operator_.empty()) {
      value = token_.text() == "defined" ? Defined() : Truth(token_.text() == "true");
    }
    if (!value) return Fail();
    Advance();
    return *value;
  }

  std::optional<Value> Defined() {
    if (expander_.is_in_macro() && cursor_.frame().system == System::kNo) return std::nullopt;
    Token name = expander_.NextUnexpanded();
    if (name.Is("(")) {
      name = expander_.NextUnexpanded();
      if (!expander_.NextUnexpanded().Is(")")) return std::nullopt;
    }
    if (name.kind != Kind::kName || !OperatorOf(name).empty()) return std::nullopt;
    return Truth(cursor_.shared.reads.Look(name.symbol) != nullptr);
  }

  Expander& expander_;
  Cursor& cursor_;
  Token token_;
  StringRef operator_;
  size_t depth_ = 0;
  size_t open_choices_ = 0;
};

}  // namespace

bool IsTrue(Expander& expander, Cursor& cursor) { return Parser(expander, cursor).Run(); }

}  // namespace gpucc::preprocess
