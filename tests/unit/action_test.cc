#include <random>

#include "lib/action/read_set.h"
#include "lib/cache/cache.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

// Makes actions out of a few short words, so that two which differ could easily be confused.
// NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
class ActionKeys : public InTempDir {
 protected:
  std::string Word() {
    return std::array{"a", "b", "a b", "ab", "=a", "unset", "0"}[random_() % 7];
  }

  Words Some(size_t least = 0) {
    Words words(least + random_() % 3);
    for (std::string& word : words) word = Word();
    return words;
  }

  Action RandomAction() {
    Action action{{Some(1), {}, Word(), random_() % 2}, Some(1), Some(), {Some(1)}, Some(1)};
    for (const std::string& name : Some()) action.command.environment["V" + name] = Word();
    for (const std::string& label : Some()) action.properties.push_back({label, Word()});
    action.read_set = Word();
    for (const Words* files : {&action.inputs, &action.tools}) {
      for (const std::string& path : *files) Put(path, "contents");
    }
    return action;
  }

  std::string KeyOf(const Action& action, const std::string& scratch = "/scratch") {
    return Must(Cache({}).ActionKey(action, scratch)).Digest();
  }

  std::mt19937 random_;
};

TEST_F(ActionKeys, AnyChangeToAnyFieldChangesTheKey) {
  for (int round = 0; round < 20; ++round) {
    const Action original = RandomAction();
    std::set<std::string> keys = {KeyOf(original)};
    Action changed = original;
    // A new field fails to compile here until it is tested.
    auto& [command, inputs, outputs, filters, tools, properties, read_set] = changed;
    auto& [argv, environment, stdin_path, response_from] = command;
    const auto expect_new_key = [&](const char* what) {
      for (const std::string& path : changed.inputs) {
        if (!Exists(path)) Put(path, "contents");
      }
      EXPECT_TRUE(keys.insert(KeyOf(changed)).second) << what << " in round " << round;
      changed = original;
    };
    for (const int list : {0, 1, 2, 3, 4}) {
      const auto words = [&]() -> Words& {
        return *std::array{&changed.command.argv, &changed.inputs, &changed.outputs, &changed.tools,
                           &changed.filters[0]}[list];
      };
      words().push_back(Word());
      expect_new_key("one more word");
      for (const size_t i : llvm::seq(words().size())) {
        words()[i] += "x";
        expect_new_key("another word");
      }
      if (words().size() > 1 && words().front() != words().back()) {
        std::swap(words().front(), words().back());
        expect_new_key("another order");
      }
    }
    for (const std::optional<std::string>& value :
         {std::optional<std::string>(), {""}, {"unset"}}) {
      environment["NEW"] = value;
      expect_new_key("a variable");
    }
    filters.push_back({Word()});
    expect_new_key("one more filter");
    properties.push_back({Word(), Word()});
    expect_new_key("a property");
    stdin_path += "x";
    expect_new_key("standard input");
    ++response_from;
    expect_new_key("the response file");
    read_set += "x";
    expect_new_key("the read set");
    Put(inputs[random_() % inputs.size()], "other contents");
    expect_new_key("an input's contents");
    Put(tools[random_() % tools.size()], "a newer tool, of another size");
    expect_new_key("a tool's contents");
  }
}

TEST_F(ActionKeys, AToolThatAReadSetNamesIsInTheKey) {
  ASSERT_TRUE(WriteReadSet("probe.read", {.tools = {"as"}}).ok());
  const Action action{{{"cc"}}, {"probe.read"}};
  Put("as", "old");
  const std::string before = KeyOf(action);
  Put("as", "newer");
  EXPECT_NE(KeyOf(action), before);

  ASSERT_TRUE(WriteReadSet("probe.read", {.why_incomplete = "no answer"}).ok());
  EXPECT_EQ(ErrorOf(Cache({}).ActionKey(action, "/scratch")), "no answer");
}

TEST_F(ActionKeys, TheScratchFolderIsNotInTheKey) {
  const auto key_in = [&](const std::string& scratch) {
    Put(scratch + "/in", "contents");
    return KeyOf({{{"cc", "-o=" + scratch + "/out"}, {{"TMPDIR", scratch}}},
                  {scratch + "/in"},
                  {scratch + "/out"},
                  {{"gpucc:filter", scratch + "/out"}}},
                 scratch);
  };
  EXPECT_EQ(key_in(folder() + "/one"), key_in(folder() + "/two"));
}

TEST_F(ActionKeys, AnActionComesBackWholeFromJson) {
  for (int round = 0; round < 50; ++round) {
    Action action = RandomAction();
    action.command.environment["GONE"] = std::nullopt;
    const std::string text = llvm::formatv("{0}", toJSON(action));
    const auto read = llvm::expectedToOptional(llvm::json::parse<Action>(text));
    ASSERT_TRUE(read) << text;
    EXPECT_EQ(KeyOf(*read), KeyOf(action)) << text;
  }
}

}  // namespace
}  // namespace gpucc
