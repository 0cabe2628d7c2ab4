#include "lib/backends/nvcc/fatbin_embedding.h"
#include "lib/backends/nvcc/listing.h"
#include "lib/formats/depfile.h"
#include "lib/formats/line_markers.h"
#include "lib/job/host_traits.h"
#include "lib/link/targets.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

// The shape of nvcc's listing for one target with machine code and one with PTX alone.
std::string SampleListing() {
  return ReplaceAll(ReplaceAll(R"(#$ CICC_PATH=/k/nvvm/bin
#$ "/s"/cc -E -D__CUDACC_VER_MAJOR__=13 -D__CUDACC_VER_MINOR__=3 "/s/source.cu" -o "@5_s.cpp4.ii"
#$ cudafe++ --gen_c_file_name "@6_s.cpp" --stub_file_name "%7_s.stub.c" --gen_module_id_file --module_id_file_name "@4_s.id" "@5_s.cpp4.ii"
#$ "/s"/cc -E "/s/source.cu" -o "@8_s.cpp1.ii"
#$ "$CICC_PATH/cicc" -o "@6_s.ptx" --a-new-flag "@8_s.cpp1.ii" -arch compute_80 --module_id_file_name "@4_s.id" --stub_file_name "@6_s.stub.c"
#$ ptxas -arch=sm_80 "@6_s.ptx" -o "@9_s.cubin"
#$ "/s"/cc -E "/s/source.cu" -o "@10_s.cpp1.ii"
#$ "$CICC_PATH/cicc" -arch compute_90 --module_id_file_name "@4_s.id" --stub_file_name "@7_s.stub.c" "@10_s.cpp1.ii" -o "@7_s.ptx"
#$ ptxas -arch=compute_90 "@7_s.ptx"
#$ fatbinary "--image3=kind=elf,sm=80,file=@9_s.cubin" "--image3=kind=ptx,sm=90,file=@7_s.ptx" --embedded-fatbin="@3_s.fatbin.c"
#$ rm @3_s.fatbin
#$ "/s"/cc -c "@6_s.cpp" -o "/s/output"
)",
                               "@", "/s/%"),
                    "%", "tmpxft_01_00-");
}

TEST(Listing, IsReadByMeaning) {
  const Listing listing = Must(ParseListing(SampleListing(), "/s/cc", "/s"));
  EXPECT_EQ(listing.version, "13.3");
  EXPECT_EQ(listing.stub_from, "/s/compute_90.stub.c");
  const ListedCommand& cicc = *listing.Find(ListedCommand::kCicc);
  EXPECT_THAT(cicc.argv, testing::IsSupersetOf({"/k/nvvm/bin/cicc", "--a-new-flag"}));
  EXPECT_THAT(cicc.inputs, ElementsAre("/s/compute_80.ii", "/s/module.id"));
  EXPECT_THAT(cicc.outputs, ElementsAre("/s/compute_80.ptx", "/s/compute_80.stub.c"));
  EXPECT_THAT(listing.Find(ListedCommand::kCudafe)->argv,
              testing::Not(testing::Contains("--gen_module_id_file")));
  EXPECT_THAT(listing.Find(ListedCommand::kFatbinary)->inputs,
              ElementsAre("/s/compute_80.sm_80.cubin", "/s/compute_90.ptx"));
}

TEST(Listing, AnythingUnknownIsRefused) {
  for (const std::string& text :
       {SampleListing() + "#$ new-tool x\n", SampleListing() + "a stray line\n",
        ReplaceAll(SampleListing(), "--a-new-flag", "--new-file /s/tmpxft_01_00-99_s.new"),
        ReplaceAll(SampleListing(), "--a-new-flag", "$(date)"),
        ReplaceAll(SampleListing(), "-arch compute_90", "-arch compute_80"), std::string()}) {
    EXPECT_FALSE(ParseListing(text, "/s/cc", "/s").ok()) << text;
  }
}

TEST(Depfile, IsTheUnionOfThePasses) {
  const DepfileOptions options{.phony_targets = true, .targets = {"a.o", "b.o"}};
  EXPECT_EQ(
      MergeDepfiles({"pass: a.cu my\\ h.h \\\n b.h\n", "pass: a.cu c$$.h b.h\n"}, options, false),
      "a.o b.o: a.cu \\\n my\\ h.h \\\n b.h \\\n c$$.h\nmy\\ h.h:\nb.h:\nc$$.h:\n");
}

TEST(LineMarkers, OnlyEnteredFilesCount) {
  EXPECT_THAT(
      IncludedFiles(
          "# 0 \"a.cu\"\n# 1 \"b \\\"\\303\\251.h\" 1 3\n# 1 \"renamed\"\n# 1 \"a.cu\" 2\n"),
      ElementsAre("b \"\303\251.h"));
}

TEST(HostTraits, FollowTheOptions) {
  EXPECT_FALSE(TraitsOf({"-flto=auto", "-fno-lto"}).lto);
  EXPECT_THAT(TraitsOf({"--coverage", "-gsplit-dwarf"}).side_suffixes,
              ElementsAre(".gcno", ".dwo"));
  EXPECT_EQ(TraitsOf({"-O2", "-fplugin=x.so"}).uncacheable, "-fplugin=x.so");
  EXPECT_EQ(TraitsOf({"-O2", "-g", "-Wall", "-fsanitize=address"}).uncacheable, "");
}

TEST(FatbinEmbedding, RefusesAnObjectWithNoPlaceForIt) {
  EXPECT_FALSE(InsertFatbin("BC\xC0\xDE", "fatbin", false).ok());
  EXPECT_FALSE(InsertFatbin(Must(ReadFile(OwnExecutable())), "fatbin", false).ok());
}

FatbinImage Sass(int number, const char* suffix = "") {
  return {CodeKind::kMachine, {number, suffix}};
}
FatbinImage Ptx(int number) { return {CodeKind::kPtx, {number}}; }

std::string LinkTargets(const std::vector<FatbinImage>& a, const std::vector<FatbinImage>& b) {
  const auto chosen = ChooseDeviceLinkTargets({{"a.o", a}, {"b.o", b}}, {}, false);
  if (!chosen.ok()) return ErrorOf(chosen);
  Words names;
  for (const Target& target : chosen->targets)
    names.emplace_back(StringRef(target.ToGencode()).rsplit('=').second);
  if (!chosen->warning.empty()) names.emplace_back("with a warning");
  return llvm::join(names, " ");
}

TEST(DeviceLinkTargets, AreThoseThatEveryObjectServes) {
  EXPECT_EQ(LinkTargets({Sass(80), Sass(90)}, {Sass(80), Ptx(80)}), "sm_80 sm_90");
  EXPECT_EQ(LinkTargets({Sass(80), Sass(90)}, {Sass(80)}), "sm_80 with a warning");
  EXPECT_EQ(LinkTargets({Sass(80)}, {Sass(86)}), "sm_86 with a warning");
  EXPECT_EQ(LinkTargets({Sass(90, "a")}, {Sass(90)}), "sm_90a with a warning");
  EXPECT_EQ(LinkTargets({Ptx(75)}, {Ptx(80)}), "sm_80 with a warning");
  EXPECT_THAT(LinkTargets({Sass(80)}, {Sass(90)}), HasSubstr("no target in common"));
}

TEST(DeviceLinkTargets, TegraSharesOnlyPtxWithOtherGpus) {
  for (const auto& [older, newer] : {std::pair{50, 53},
                                     {61, 62},
                                     {70, 72},
                                     {72, 75},
                                     {80, 87},
                                     {87, 88},
                                     {88, 89},
                                     {100, 101}}) {
    EXPECT_THAT(LinkTargets({Sass(older)}, {Sass(newer)}), HasSubstr("no target in common"));
    EXPECT_EQ(LinkTargets({Ptx(older)}, {Sass(newer)}), Concat("sm_", newer));
  }
  EXPECT_EQ(LinkTargets({Sass(80), Sass(87)}, {Sass(80)}), "sm_80 with a warning");
}

TEST(DeviceLinkTargets, FamilyCodeStaysInItsFamily) {
  const FatbinImage ptx{CodeKind::kPtx, {100, "f"}};
  EXPECT_EQ(LinkTargets({ptx}, {Sass(103, "a")}), "sm_103a");
  EXPECT_THAT(LinkTargets({ptx}, {Sass(101)}), HasSubstr("no target in common"));
  EXPECT_THAT(LinkTargets({ptx}, {Sass(120)}), HasSubstr("no target in common"));
  EXPECT_EQ(LinkTargets({Sass(100)}, {Sass(100, "f")}), "sm_100f");
}

TEST(Fatbin, DamageIsAnError) {
  EXPECT_THAT(
      ErrorOf(ReadFatbins(StringRef("\x50\xed\x55\xba\1\0\x10\0\xff\0\0\0\0\0\0\0", 16), "a.o")),
      HasSubstr("'a.o' is damaged"));
}

}  // namespace
}  // namespace gpucc
