#include <mutex>
#include <thread>

#include "lib/action/builtin.h"
#include "lib/run/diagnostics.h"
#include "lib/run/jobserver.h"
#include "lib/run/local_runner.h"
#include "lib/run/scheduler.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

// A step's output is its name.
Step Task(const std::string& name, double cost, Words inputs = {}) {
  return {name, "", {{{name}}, std::move(inputs), {name}}, {.cost = cost}};
}

Status DoNothing(BuiltinCall&) { return OkStatus(); }
const Builtin kNothing("do nothing", DoNothing);

// Runs no process: notes the order of the steps, and how many ran at once.
class SchedulerTest : public testing::Test, Runner {
 protected:
  RunReport Schedule(std::vector<Step> steps, size_t slots) {
    plan_.steps = std::move(steps);
    return RunPlans({&plan_}, {*LimitSlots(slots), *this, [this] { return memory_; }, is_stalled_});
  }

  StepOutcome Run(const Plan&, const Step& step, const std::atomic<bool>& cancel) override {
    {
      const std::scoped_lock lock(mutex_);
      started_.push_back(step.name);
      most_at_once_ = std::max(most_at_once_.load(), ++running_);
    }
    StepOutcome outcome = behave_(step, cancel);
    --running_;
    return outcome;
  }

  void AwaitRunning(int count) const {
    while (most_at_once_.load() < count) std::this_thread::yield();
  }

  std::function<StepOutcome(const Step&, const std::atomic<bool>&)> behave_ = [](auto&, auto&) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return StepOutcome{};
  };
  std::optional<uint64_t> memory_;
  std::function<bool(const Step&)> is_stalled_;
  Words started_;
  std::atomic<int> running_ = 0;
  std::atomic<int> most_at_once_ = 0;
  Plan plan_;

 private:
  std::mutex mutex_;
};

TEST_F(SchedulerTest, TheLongestChainStartsFirst) {
  EXPECT_TRUE(
      Schedule({Task("short", 5), Task("tail", 9, {"head"}), Task("head", 1)}, 1).status.ok());
  EXPECT_THAT(started_, ElementsAre("head", "tail", "short"));
}

TEST_F(SchedulerTest, AnExpansionKeepsItsPlaceInTheLongestChain) {
  behave_ = [](const Step& step, auto&) {
    return step.name == "choice" ? StepOutcome{.expansion = {Task("head", 1)}} : StepOutcome{};
  };
  Step choice = Task("choice", 9);
  choice.action.outputs = {"head"};
  EXPECT_TRUE(
      Schedule({choice, Task("short", 5), Task("middle", 1, {"head"}), Task("tail", 9, {"middle"})},
               1)
          .status.ok());
  EXPECT_THAT(started_, ElementsAre("choice", "head", "middle", "tail", "short"));
}

TEST_F(SchedulerTest, ABuiltInToolInTheLongestChainKeepsTheSlotForIt) {
  Step brief = kNothing.MakeStep({}, {"brief"});
  brief.name = "brief";
  EXPECT_TRUE(Schedule({brief, Task("short", 5), Task("tail", 9, {"brief"})}, 1).status.ok());
  EXPECT_THAT(started_, ElementsAre("brief", "tail", "short"));
}

Step RemoteTask(const std::string& name) {
  Step step = Task(name, 1);
  step.hints.remote = Remote::kFrontEnd;
  return step;
}

TEST_F(SchedulerTest, StepsOnAClusterNeedNoSlot) {
  is_stalled_ = [](auto&) { return false; };
  behave_ = [&](auto&, auto&) {
    AwaitRunning(3);
    return StepOutcome{};
  };
  EXPECT_TRUE(Schedule({RemoteTask("a"), RemoteTask("b"), Task("c", 1)}, 1).status.ok());
}

TEST_F(SchedulerTest, DeclinedAndStalledStepsRunAgainWithASlot) {
  is_stalled_ = [](const Step& step) { return step.name == "stalled"; };
  std::atomic<int> running_here = 0;
  behave_ = [&](const Step& step, const std::atomic<bool>& cancel) {
    if (step.hints.remote == Remote::kNever) {
      EXPECT_EQ(++running_here, 1);
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      --running_here;
      return StepOutcome{};
    }
    while (step.name == "stalled" && !cancel) std::this_thread::yield();
    return StepOutcome{.status = absl::CancelledError(""), .why_declined = cancel ? "" : "no"};
  };
  const RunReport report = Schedule({RemoteTask("declined"), RemoteTask("stalled")}, 1);
  EXPECT_TRUE(report.status.ok());
  ASSERT_EQ(report.records.size(), 2);
  EXPECT_EQ(report.records[0].step.hints.why_not_remote, "no");
  EXPECT_EQ(report.records[1].step.hints.why_not_remote, kTakenFromCluster);
}

TEST_F(SchedulerTest, UsesAllSlotsAndNoMore) {
  behave_ = [&](auto&, auto&) {
    AwaitRunning(3);
    return StepOutcome{};
  };
  Schedule({Task("a", 1), Task("b", 1), Task("c", 1), Task("d", 1), Task("e", 1)}, 3);
  EXPECT_EQ(most_at_once_, 3);
  EXPECT_EQ(started_.size(), 5);
}

TEST_F(SchedulerTest, LongWorkInsideGpuccNeedsASlot) {
  std::vector<Step> steps;
  for (const char* name : {"a", "b", "c"}) {
    steps.emplace_back(kNothing.MakeStep({}, {name})).hints.memory = 1;
  }
  EXPECT_TRUE(Schedule(steps, 1).status.ok());
  EXPECT_EQ(most_at_once_, 1);
}

TEST_F(SchedulerTest, WithNoMemoryToSpareStepsRunOneByOne) {
  memory_ = 0;
  EXPECT_TRUE(Schedule({Task("a", 1), Task("b", 1), Task("c", 1)}, 3).status.ok());
  EXPECT_EQ(most_at_once_, 1);
}

TEST_F(SchedulerTest, AFailureCancelsTheRunningAndStartsNoMore) {
  behave_ = [&](const Step& step, const std::atomic<bool>& cancel) {
    AwaitRunning(2);
    while (step.name == "slow" && !cancel) std::this_thread::yield();
    return StepOutcome{Error(step.name)};
  };
  const RunReport report = Schedule({Task("slow", 3), Task("bad", 2), Task("later", 1)}, 2);
  EXPECT_EQ(Message(report.status), "bad");
  EXPECT_THAT(started_, testing::UnorderedElementsAre("slow", "bad"));
  EXPECT_EQ(report.records.size(), 1);
}

TEST_F(SchedulerTest, AKilledStepRunsAgainAlone) {
  std::atomic<int> attempts = 0;
  int company = -1;
  behave_ = [&](const Step& step, auto&) {
    if (step.name != "big") std::this_thread::sleep_for(std::chrono::milliseconds(50));
    if (step.name == "big" && ++attempts == 2) company = running_ - 1;
    const bool killed = step.name == "big" && attempts == 1;
    return StepOutcome{.status = killed ? Error("killed") : OkStatus(),
                       .shortage = killed ? Shortage::kKilled : Shortage::kNone};
  };
  EXPECT_TRUE(Schedule({Task("big", 3), Task("a", 2), Task("b", 1)}, 2).status.ok());
  EXPECT_EQ(company, 0);
}

TEST_F(SchedulerTest, AfterARefusalStepsRunOneByOneWithoutThreads) {
  std::vector<std::thread::id> threads;
  behave_ = [&](const Step&, auto&) {
    threads.push_back(std::this_thread::get_id());
    if (threads.size() > 1) return StepOutcome{};
    return StepOutcome{.status = Error("cannot fork"), .shortage = Shortage::kRefused};
  };
  EXPECT_TRUE(Schedule({Task("a", 1), Task("b", 1, {"a"}), Task("c", 1, {"a"})}, 4).status.ok());
  EXPECT_THAT(started_, ElementsAre("a", "a", "b", "c"));
  EXPECT_EQ(llvm::count(threads, std::this_thread::get_id()), 3);
}

TEST_F(SchedulerTest, AnExpansionTakesOverTheOutputsThatItLists) {
  Step last = Task("last", 1, {"first"});
  last.action.outputs = {"choose"};
  behave_ = [&](const Step& step, auto&) {
    StepOutcome outcome;
    if (step.name == "choose") outcome.expansion = {last, Task("first", 1, {"needed"})};
    return outcome;
  };
  Schedule({Task("choose", 5), Task("user", 1, {"choose"}), Task("needed", 0)}, 1);
  EXPECT_THAT(started_, ElementsAre("choose", "needed", "first", "last", "user"));
}

class ShortcutTest : public SchedulerTest {
 protected:
  // shortcut -> choose, which expands into "chosen" -> end.
  RunReport ScheduleWithShortcut(const StepOutcome& first_end, const StepOutcome& later_ends) {
    Step shortcut = Task("shortcut", 1);
    shortcut.recovery = {shortcut};
    shortcut.recovery[0].name = "long way";
    Step chosen = Task("choose", 1);
    chosen.name = "chosen";
    behave_ = [&](const Step& step, auto&) {
      if (step.name == "choose") return StepOutcome{.expansion = {chosen}};
      if (step.name != "end") return StepOutcome{.process = {.err = "said by " + step.name}};
      return llvm::count(started_, "end") == 1 ? first_end : later_ends;
    };
    return Schedule({shortcut, Task("choose", 1, {"shortcut"}), Task("end", 1, {"choose"})}, 1);
  }
};

TEST_F(ShortcutTest, AFailureAfterItRedoesAllThatDependsOnIt) {
  const RunReport report = ScheduleWithShortcut({Error("wrong")}, {});
  EXPECT_TRUE(report.status.ok());
  EXPECT_THAT(started_, ElementsAre("shortcut", "choose", "chosen", "end", "long way", "choose",
                                    "chosen", "end"));
  EXPECT_EQ(
      llvm::count_if(report.records,
                     [](auto& record) { return record.outcome.process.err == "said by chosen"; }),
      1);
}

TEST_F(ShortcutTest, ItIsNotBlamedForAKill) {
  const StepOutcome killed{.status = Error("killed"), .shortage = Shortage::kKilled};
  EXPECT_EQ(Message(ScheduleWithShortcut(killed, killed).status), "killed");
  EXPECT_THAT(started_, ElementsAre("shortcut", "choose", "chosen", "end", "end"));
}

TEST_F(ShortcutTest, ItIsGivenUpIfAFailureOnlyLooksLikeAShortage) {
  const StepOutcome refused{.status = Error("out of memory"), .shortage = Shortage::kRefused};
  ScheduleWithShortcut(refused, refused);
  EXPECT_EQ(llvm::count(started_, "long way"), 1);
}

TEST_F(SchedulerTest, APlanInOrderIgnoresCosts) {
  plan_.in_order = true;
  Schedule({Task("a", 1), Task("b", 9), Task("c", 5)}, 3);
  EXPECT_THAT(started_, ElementsAre("a", "b", "c"));
  EXPECT_EQ(most_at_once_, 1);
}

TEST_F(SchedulerTest, ACycleIsAnError) {
  EXPECT_FALSE(Schedule({Task("a", 1, {"b"}), Task("b", 1, {"a"})}, 1).status.ok());
}

Status FailSaying(BuiltinCall& call) {
  call.result = {.exit_code = 1, .err = call.arguments[0]};
  return OkStatus();
}
const Builtin kFailSaying("fail saying", FailSaying);

TEST(LocalRunner, AQuotedSourceLineIsNoShortage) {
  const auto shortage = [](const std::string& messages) {
    return LocalRunner().Run({}, kFailSaying.MakeStep({}, {}, messages), false).shortage;
  };
  EXPECT_EQ(shortage("\ncc1plus: out of memory allocating 8 bytes\n"), Shortage::kRefused);
  EXPECT_EQ(shortage("a.cu:3: error: x\n    3 | putz(\"out of memory\");\n"), Shortage::kNone);
}

TEST(MakeFlags, TheLastJobserverCounts) {
  const MakeFlags flags =
      ParseMakeFlags("s -j8 --jobserver-auth=fifo:/x --jobserver-auth=3,4 -- A=-j2");
  EXPECT_EQ(flags.fifo, "");
  EXPECT_EQ(flags.write_fd, 4);
  EXPECT_EQ(flags.jobs, 8);
  EXPECT_EQ(ConnectToJobserver(ParseMakeFlags("--jobserver-auth=900,901")), nullptr);
}

TEST(Messages, FrontEndsSayEachThingOnce) {
  const std::string common =
      "In file included from a.cu:1:\nh.h:1: warning: x\n  1 | code\nh.h:2: note: y\n";
  const std::string only_here = "a.cu(3): \x1b[35mwarning\x1b[0m #177-D: z\n  code\n\n";
  MessageMerger merger;
  merger.Add(common, true);
  merger.Add(only_here + common, true);
  merger.Add(common + only_here, true);
  EXPECT_EQ(merger.text(), common + only_here);
}

TEST(Messages, ReportsOfDifferentTargetsStayWhole) {
  MessageMerger merger;
  for (const char* text : {"for sm_80\nUsed 8 registers\n", "for sm_90\nUsed 8 registers\n"})
    merger.Add(text, false);
  EXPECT_EQ(StringRef(merger.text()).count("Used"), 2);
}

}  // namespace
}  // namespace gpucc
