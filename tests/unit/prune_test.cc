#include "lib/prune/prune.h"

#include "tests/unit/prune_util.h"
#include "tests/unit/test_util.h"

namespace gpucc::prune {
namespace {

Words PrunePasses(ArrayRef<StringRef> passes, const IsVetted& is_vetted,
                  StringRef later_text = "") {
  Pruner pruner(passes, is_vetted);
  Words texts;
  for (size_t i = 0; i < passes.size(); ++i) {
    texts.push_back(pruner.Prune(i, i == 0 ? later_text : ""));
  }
  return texts;
}

std::string Pruned(StringRef header, StringRef user = "") {
  return PrunePasses({Text(header, user)}, OnlyTheHeader)[0];
}

// The tests mark declarations with the literals "1" to "9". Gives the digits of those that are
// left.
std::string Marks(StringRef text) {
  std::string marks;
  for (char digit = '1'; digit <= '9'; ++digit) {
    if (text.contains(Concat('"', digit, '"'))) marks += digit;
  }
  return marks;
}

std::string Kept(StringRef header, StringRef user = "") { return Marks(Pruned(header, user)); }

// Whether the declaration stays although nothing uses it.
bool Stays(StringRef declaration) { return StringRef(Pruned(declaration)).contains(declaration); }

TEST(Prune, FollowsNamesFromTheUsersCode) {
  const char* header = R"(
    inline int a() { return *"1"; }
    inline int b() { return a() + *"2"; }
    inline int c() { return b() + *"3"; })";
  EXPECT_EQ(Kept(header), "");
  EXPECT_EQ(Kept(header, "int x = b();"), "12");
  EXPECT_EQ(Kept(header, "int x = object.c + pointer->c();"), "");
  EXPECT_EQ(Kept(header, "auto f() -> decltype(c());"), "123");
}

TEST(Prune, DropsEachInertForm) {
  for (const char* declaration : {
           "int f(int);",
           "extern int v;",
           "static int f(int a) { return a; }",
           "constexpr int v = 1;",
           "typedef struct { int a; } T, *P;",
           "enum E : int { kA, kB };",
           "using A = int;",
           "using ::f;",
           "template <class T> concept C = requires(T t) { t + 1; };",
           "template <class T> requires requires(T t) { t; } void f(T) requires (C<T>) {}",
           "template <class T, int N = (1 > 2)> struct S : B<T, B<T>> { int a; };",
           "template <class T> S(T) -> S<T>;",
           "template <class T> __attribute__((global)) void kernel(T) {}",
           "extern template class S<int>;",
           "struct S { friend void swap(S&, S&) {} friend void f(int); };",
           "inline int f() try { return 1; } catch (...) { return 2; }",
           "inline char (&f(...))[2];",
           "inline void f() <% int a<:1:>; %>",
       }) {
    EXPECT_FALSE(Stays(declaration)) << declaration;
  }
}

TEST(Prune, KeepsWhateverHasAnEffectOrIsNotUnderstood) {
  for (const char* declaration : {
           "void f() {}",
           "int v;",
           "extern const int v = 1;",
           "static Init init;",
           "static Init init(argument);",
           "static Init init(a * b);",
           "inline int v = f();",
           "struct S {} s;",
           "class Error { friend void Throw(int) { throw Error(); } };",
           "struct S { struct Inner { static inline int v = f(); }; };",
           "static union { int a; };",
           "constexpr int a = 1, b = 2;",
           "template <> void f<int>() {}",
           "static __attribute__((global)) void kernel() {}",
           "constexpr __attribute__((device)) int v = 1;",
           "inline __attribute__((device)) void f() { static constexpr int v = 1; }",
           "struct S { __attribute__((device)) void f() { static const int v = 1; } };",
           "template class S<int>;",
           "template void f<int>(int);",
           "__attribute__((constructor)) static void f() {}",
           "inline __attribute__((used)) void f() {}",
           "[[vendor::novel]] inline void f() {}",
           "inline void f() { static int v __attribute__((used)); }",
           "static_assert(sizeof(int) == 4);",
           "asm(\".symver a, b\");",
           "using namespace n;",
           "T (max)(int);",
           "void (*signal(int, void (*)(int)))(int);",
           "template <int N, bool = N < 5> struct S {};",
       }) {
    EXPECT_TRUE(Stays(declaration)) << declaration;
  }
}

TEST(Prune, LeavesOtherHeadersAlone) {
  EXPECT_EQ(Kept("# 1 \"other.h\" 1 3\ninline auto f() { return \"1\"; }"), "1");
  EXPECT_EQ(Kept("inline auto f() {\n# 1 \"other.h\" 1\nreturn \"1\";\n# 2 \"vetted.h\" 2\n}"),
            "1");
}

TEST(Prune, TakesRootsFromAllPasses) {
  const char* header =
      R"(namespace n { template <class T> __attribute__((global)) void k(T) { "1"; } }
                          inline void stub_only() { "2"; })";
  const auto texts =
      PrunePasses({Text(header, "void f() { n::k<<<1, 1>>>(0); }"), Text(header, "")},
                  OnlyTheHeader, "#define LAUNCH stub_only()");
  EXPECT_EQ(Marks(texts[0]), "12");
  EXPECT_EQ(Marks(texts[1]), "1");
}

TEST(Prune, KeepsTheHostsSideOfADeviceVariable) {
  const auto texts = PrunePasses(
      {Text(R"(namespace a::b { constexpr auto ignore = "1"; })", ""),
       Text("namespace a::b { constexpr __attribute__((device)) int ignore = 1; }", "")},
      OnlyTheHeader);
  EXPECT_EQ(Marks(texts[0]), "1");
}

TEST(Prune, KeepsEveryDeclarationOfAReachedName) {
  EXPECT_EQ(Kept(R"(
    inline void f(int) { "1"; }
    namespace n { inline void f(long) { "2"; } }
    template <class T> struct S { void m(); };
    template <> struct S<int> { char a = *"3"; };
    template <class T> void S<T>::m() { "4"; }
    enum { kA = *"5", kB };
    inline void g(struct Tag* = Make("6"));)",
                 "void use(S<char> s, Tag*) { n::f(kB); s.m(); }"),
            "123456");
}

TEST(Prune, KeepsWhatTheLanguageLooksUpUnasked) {
  for (const char* name : {"begin", "end", "initializer_list", "type_info", "coroutine_traits",
                           "strong_ordering", "dim3", "exit"}) {
    EXPECT_TRUE(Stays(Concat("template <class T> struct ", name, ";"))) << name;
  }
  EXPECT_EQ(Kept(R"(struct A { bool await_ready() { return "1"; } auto begin() { return "2"; } };)",
                 "A a;"),
            "12");
  EXPECT_EQ(Kept(R"(inline void wmemset(int) { "1"; })", "void f() { __builtin_wmemset(1); }"),
            "1");
}

TEST(Prune, KeepsWhatAStructuredBindingLooksUp) {
  const char* header = R"(
    namespace std {
      template <class T> struct tuple_size { char a = *"1"; };
      template <int N, class T> struct tuple_element { char a = *"2"; };
      template <int N> void get(int) { "3"; }
    }
    struct S { template <int N> void get() { "4"; } };)";
  EXPECT_EQ(Kept(header, "S s; auto a [[maybe_unused]] = s[0];"), "");
  for (const char* start :
       {"auto", "const auto&", "auto const&&", "auto [[x]] static&", "auto bitand", "auto and",
        "auto __const__&", "auto __volatile__", "auto register"}) {
    EXPECT_EQ(Kept(header, Concat(start, " [a, b] = S();")), "1234") << start;
  }
  EXPECT_EQ(Kept(header, "auto <:a, b:> = S();"), "1234");
}

TEST(Prune, ReadsAlternativeTokensAsTheirPunctuators) {
  const char* header = R"(
    struct A {};
    struct B {};
    struct Result { char a = *"1"; };
    template <class T> struct Box {};
    template <class T> struct Bag {};
    void operator&(A, A);
    void operator!(A);
    template <class T> void operator&(Box<T>, B) { "2"; }
    template <class T> void operator!(Bag<T>) { "3"; })";
  EXPECT_EQ(Kept(header), "");
  EXPECT_EQ(Kept(header, "struct S { auto f() bitand -> Result; };"), "1");
  EXPECT_EQ(Kept(header, "void f() { operator bitand<int>({}, {}); }"), "2");
  EXPECT_EQ(Kept(header, "void f() { operator not<int>({}); }"), "3");
}

TEST(Prune, LooksOnlyIntoNamespacesThatLookupCouldReach) {
  const char* header = R"(
    namespace a { struct Tag {}; inline void f(Tag) { "1"; } inline void g() { f({}); } }
    namespace b { inline namespace v { namespace { inline void f() { "2"; } } } }
    namespace b::detail { inline void f() { "3"; } }
    namespace c { namespace detail { inline void f() { "4"; } } using namespace detail; }
    namespace d { extern "C" { inline void f() { "5"; } } extern "C" inline void h() { "6"; } }
    using Outside = a::Tag;)";
  EXPECT_EQ(Kept(header, "auto x = f();"), "5");
  EXPECT_EQ(Kept(header, "auto x = h();"), "6");
  EXPECT_EQ(Kept(header, "auto x = f(Outside());"), "15");
  EXPECT_EQ(Kept(header, "auto x = b::f();"), "235");
  EXPECT_EQ(Kept(header, "auto x = c::f();"), "45");
  EXPECT_EQ(Kept(header, "using namespace a; auto x = f();"), "15");
  EXPECT_EQ(Kept(header, "namespace e = a; auto x = e::f();"), "15");
  EXPECT_EQ(Kept(header, "namespace b::detail { auto x = f(); }"), "235");
  EXPECT_EQ(Kept(header, "int a, b, c; auto x = f(a, b, c);"), "5");
  EXPECT_EQ(Kept(R"(namespace cuda { inline void f() { "1"; } } auto x = ::cuda::f();)"), "1");
}

TEST(Prune, KnowsANamespaceThatIsReopenedWithoutAnInlineOne) {
  EXPECT_EQ(
      Kept(R"(namespace a { inline namespace v { namespace b { constexpr auto x = "1"; } } })",
           "constexpr int x = 0; namespace a::b { auto y = x; }"),
      "1");
}

TEST(Prune, AQualifierNamesNoFunction) {
  const char* header = R"(
    inline void merge() { "1"; }
    namespace n::merge { constexpr char a = *"2"; })";
  EXPECT_EQ(Kept(header, "auto x = n::merge::a;"), "2");
}

TEST(Prune, KeepsOperatorsThatAConversionCouldReach) {
  const char* header = R"(
    struct Half { Half(int); };
    inline auto operator+(Half, Half) { return "1"; }
    namespace n {
      enum Code { kOk };
      struct Error { Error(Code); };
      inline auto operator==(Error, Error) { return "2"; }
    })";
  EXPECT_EQ(Kept(header), "1");
  EXPECT_EQ(Kept(header, "auto x = n::kOk;"), "12");
  EXPECT_EQ(Kept(header, "using namespace n;"), "12");
}

TEST(Prune, DropsOverloadsThatCannotBeDeduced) {
  const char* header = R"(
    template <class T> struct A {}; template <class T> struct B {}; template <class T> struct C {};
    template <class T> using Alias = A<T>;
    template <class T> void f(A<T>) { "1"; }
    template <class T> void f(B<T>) { "2"; }
    template <class T> void f(Alias<T>, int) { "3"; }
    template <class T = int> void f(A<T>, long) { "4"; }
    template <class T> void f(A<T>, T) { "5"; }
    template <class T> void operator-(A<T>, A<T>) { "6"; }
    template <class T> void operator-(C<T>, C<T>) { "7"; })";
  // The first of a name stays, to hide those of outer namespaces.
  EXPECT_EQ(Kept(header, "void g() { f(0); }"), "13456");
  EXPECT_EQ(Kept(header, "void g() { f<int>({}); }"), "123456");
  EXPECT_EQ(Kept(header, "C<int> c;"), "67");
}

TEST(Prune, KeepsOverloadsThatNeedNoDeductionFromAClass) {
  for (const char* overload :
       {"template <class T = int> void f(B<T>)", "template <class T> void f(B<T>, T)",
        "template <class... T> void f(B<T...>)", "template <class T, T V> void f(B<T>, Value<V>)",
        "template <template <class> class B, class T> void f(B<T>)"}) {
    EXPECT_EQ(Kept(Concat("template <class... T> struct B {}; void f(); ", overload, " { \"1\"; }"),
                   "void g() { f({}); }"),
              "1")
        << overload;
  }
}

TEST(Prune, DropsSpecializationsForUnusedClasses) {
  const char* header = R"(
    template <class T> struct H; struct A {}; struct B {}; typedef int Int;
    template <> struct H<A> { char a = *"1"; };
    template <> struct H<const B*> { char a = *"2"; };
    template <> struct H<Int> { char a = *"3"; };
    struct C { typedef long type; };
    template <> struct H<C::type> { char a = *"4"; };)";
  EXPECT_EQ(Kept(header, "H<A> h;"), "134");
}

TEST(Prune, DropsFunctionSpecializationsForUnusedClasses) {
  const char* header = R"(
    struct A {}; struct B {}; typedef B Alias; template <class T> struct Is;
    template <class T> void f(T&, int = 0);
    template <> inline void f(A& a, int) { "1"; }
    template <> inline void f(Alias&, int) { "2"; }
    template <> inline void f(long&, typename Is<A>::type) { "3"; })";
  EXPECT_EQ(Kept(ReplaceAll(header, "Is<A>", "Is<B>"), "auto x = f(y);"), "23");
  EXPECT_EQ(Kept(header, "auto x = f(A());"), "123");
}

TEST(Prune, DropsMemberClassesThatNothingNames) {
  const char* header = R"(
    struct Outer {
      struct Named { char a = *"1"; void used() { "2"; } void unused() { "3"; } };
      template <class T> struct Idle { char a = *"4"; };
      struct OfField { char a = *"5"; } field;
      union { char a = *"6"; };
    };)";
  EXPECT_EQ(Kept(header, "Outer o;"), "56");
  EXPECT_EQ(Kept(header, "auto x = Outer::Named().used();"), "1256");
  EXPECT_EQ(Kept(header, "Outer o; template struct S<int>;"), "123456");
}

TEST(Prune, DropsMemberFunctionsThatNothingNames) {
  const char* header = R"(
    struct Base { virtual void hook(); };
    template <class T> struct S : Base {
     public:
      S() : a{1} { "1"; }
      void used() { "2"; }
      void unused() { "3"; }
      void hook() { "4"; }
      operator int() { "5"; }
      friend void swap(S, S) { "6"; }
      void outside();
      int a = *"7";
    };
    template <class T> void S<T>::outside() { "8"; })";
  EXPECT_EQ(Kept(header), "");
  EXPECT_EQ(Kept(header, "void f(S<int>* s) { s->used(); }"), "124567");
  EXPECT_EQ(Kept(header, "template struct S<int>;"), "12345678");
}

TEST(Prune, TellsStdFromCudaStd) {
  const char* header = R"(
    namespace std { struct pair { char a = *"1"; }; inline void swap() { "2"; } }
    namespace cuda::std { struct pair { char a = *"3"; }; inline void swap() { "4"; } }
    namespace std { template <class T> void sort(T t) { pair p; swap(t); } }
    using namespace std; using namespace cuda::std;)";
  EXPECT_EQ(Kept(header, "std::pair p;"), "1");
  EXPECT_EQ(Kept(header, "::cuda::std::pair p;"), "3");
  EXPECT_EQ(Kept(header, "pair p;"), "13");
  EXPECT_EQ(Kept(header, "void f() { std::sort(0); }"), "124");
  EXPECT_EQ(Kept(header, "namespace my { namespace std = cuda::std; std::pair p; }"), "13");
  EXPECT_EQ(Kept(header, "namespace cuda { std::pair p; }"), "13");
  EXPECT_EQ(Kept(header, "template <> struct cuda::S<int> { std::pair p; };"), "13");
}

TEST(Prune, KeepsCodeThatCouldInstantiateAKernel) {
  EXPECT_EQ(Kept(R"(
    namespace cub {
      template <class T> __attribute__((global)) void Empty() { "1"; }
      template <class T = void> void Probe() { Empty<T>; "2"; }
      inline void Version() { Probe(); "3"; }
      struct Device { static void Plain() { "4"; } template <class T> void Lazy() { "5"; } };
      struct Outer { struct Inner { Inner() { "7"; } }; };
      template <class T> void Primary() { "9"; } template <> inline void Primary<int>() {}
      struct OnlyTemplates { typedef char A[sizeof "8"]; template <class T> void Lazy() {} };
    }
    inline void Elsewhere() { "6"; })"),
            "123479");
  EXPECT_EQ(Kept(R"(
    namespace lib {
      template <class T> __attribute__((global)) void Kernel() { "1"; }
      inline void ReachesNoKernel() { "2"; }
    })"),
            "");
}

TEST(Prune, FindsLiteralOperatorsBySuffix) {
  const char* header = R"(
    inline auto operator""s(const char*, size_t) { return "1"; }
    inline auto operator"" min(unsigned long long) { return "2"; }
    inline auto operator""if(long double) { return "3"; })";
  EXPECT_EQ(Kept(header, "int s, min;"), "");
  EXPECT_EQ(Kept(header, "auto a = \"\"s; auto b = 1'000min; auto c = 1e+3if;"), "123");
}

TEST(Prune, ReadsLiteralsAndComments) {
  EXPECT_EQ(Kept(R"text(
    inline auto a() { return R"x(} )" ; {
# 1 "fake.h"
)x"; }
    inline int b() { return 1'0 + '}' + '\'' + *"\"}" + u8'{'; /* } */ } // {
    inline auto c() { return "1"; }
    inline auto d() { return "2"; })text",
                 "auto x = c(); auto y = \"d\";"),
            "1");
}

TEST(Prune, PragmasGoWithWhatTheyBindTo) {
  const char* header = R"(
#pragma pack(push, 1)
#pragma nv_exec_check_disable
    inline void a() {
#pragma unroll
#pragma GCC diagnostic push
    }
    inline void b() { "1"; }
#pragma omp declare simd
    inline void c() { "2"; }
#pragma weak d
    inline void e();
    inline void d() { "3"; })";
  const std::string text = Pruned(header, "void f() { b(); }");
  EXPECT_EQ(Marks(text), "123");
  EXPECT_THAT(text, HasSubstr("\n#pragma pack(push, 1)\n"));
  EXPECT_THAT(text, HasSubstr("\n#pragma GCC diagnostic push\n"));
  EXPECT_FALSE(ContainsAny(text, {"nv_exec_check_disable", "unroll"})) << text;
  EXPECT_THAT(Pruned(header, "void f() { a(); }"),
              HasSubstr("#pragma nv_exec_check_disable\n    inline void a() {\n#pragma unroll\n"));
}

// The file, flags, line and column of each '@'.
Words Places(StringRef text) {
  Words places;
  std::string file;
  size_t number = 1;
  for (StringRef line : llvm::split(text, '\n')) {
    if (line.consume_front("# ")) {
      line.consumeInteger(10, number);
      file = ReplaceAll(ReplaceAll(line, "\" 1", "\""), "\" 2", "\"");
      continue;
    }
    for (size_t at = 0; (at = line.find('@', at)) != StringRef::npos; ++at) {
      places.push_back(Concat(file, ":", number, ":", at));
    }
    ++number;
  }
  return places;
}

TEST(Prune, KeepsLinesAndColumns) {
  const std::string text = Text(
      Concat("int f(int); int a = '@';\n\nint g(\nint); int b = '@'; int h(int); int c = '@';\n",
             "inline void i() {", std::string(40, '\n'), "}  int d =\n# 90 \"vetted.h\"\n'@';\n",
             "inline void j() {\n# 7 \"vetted.h\" 3\n}\nint e = '@';"),
      "\n  int u = '@';");
  const std::string pruned = PrunePasses({text}, OnlyTheHeader)[0];
  EXPECT_FALSE(ContainsAny(pruned, {"f(", "g(", "h(", "i(", "j("})) << pruned;
  EXPECT_EQ(Places(pruned), Places(text));
  EXPECT_EQ(Places(text).size(), 6U);
}

TEST(Prune, TextsThatDifferInDroppedCodeComeOutEqual) {
  const auto texts = PrunePasses({Text("inline void a() {\n 80;\n}\nint kept;", ""),
                                  Text("inline void b() {}\n# 4 \"vetted.h\" 3\nint kept;", "")},
                                 OnlyTheHeader);
  EXPECT_EQ(texts[0], texts[1]);
}

TEST(Prune, ReturnsBrokenTextAsItIs) {
  for (const char* user : {"void f() {", ")", "(]", "\"open", "R\"x(open", "/* open", "#bad"}) {
    EXPECT_EQ(Pruned("int f(int);", user), Text("int f(int);", user)) << user;
  }
}

TEST(Prune, SurvivesDeepNesting) {
  const auto repeat = [](StringRef part) { return llvm::join(std::vector(50'000, part), ""); };
  EXPECT_EQ(Kept(Concat(repeat("namespace n {"), "using A = ", repeat("B<"), repeat("("), "\"1\"",
                        repeat(")"), repeat(">"), ";", repeat("}"))),
            "");
  EXPECT_EQ(Kept(Concat(repeat("struct S {"), "char a = *\"1\";", repeat("};"))), "");
}

}  // namespace
}  // namespace gpucc::prune
