#include <mutex>
#include <thread>

#include "lib/run/diagnostics.h"
#include "lib/run/jobserver.h"
#include "lib/run/scheduler.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

// A step's output is its name.
Step Task(const std::string& name, double cost, Words inputs = {}) {
  return {.name = name,
          .command = {{name}},
          .inputs = std::move(inputs),
          .outputs = {name},
          .cost = cost};
}

// Runs no process: notes the order of the steps, and how many ran at once.
class SchedulerTest : public testing::Test {
 protected:
  RunReport Schedule(std::vector<Step> steps, size_t slots) {
    plan_.steps = std::move(steps);
    const auto execute = [this](const Plan&, const Step& step, const std::atomic<bool>& cancel) {
      {
        const std::scoped_lock lock(mutex_);
        started_.push_back(step.name);
        most_at_once_ = std::max(most_at_once_.load(), ++running_);
      }
      StepOutcome outcome = behave_(step, cancel);
      --running_;
      return outcome;
    };
    return RunPlans({&plan_}, {*LimitSlots(slots), execute, [this] { return memory_; }});
  }

  void AwaitRunning(int count) const {
    while (most_at_once_.load() < count) std::this_thread::yield();
  }

  std::function<StepOutcome(const Step&, const std::atomic<bool>&)> behave_ = [](auto&, auto&) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return StepOutcome{};
  };
  std::optional<uint64_t> memory_;
  Words started_;
  std::atomic<int> running_ = 0;
  std::atomic<int> most_at_once_ = 0;

 private:
  Plan plan_;
  std::mutex mutex_;
};

TEST_F(SchedulerTest, TheLongestChainStartsFirst) {
  EXPECT_TRUE(
      Schedule({Task("short", 5), Task("tail", 9, {"head"}), Task("head", 1)}, 1).status.ok());
  EXPECT_THAT(started_, ElementsAre("head", "tail", "short"));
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
    steps.emplace_back(InternalStep(name, {}, {}, OkStatus)).memory = 1;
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
    return StepOutcome{.status = killed ? Error("killed") : OkStatus(), .killed = killed};
  };
  EXPECT_TRUE(Schedule({Task("big", 3), Task("a", 2), Task("b", 1)}, 2).status.ok());
  EXPECT_EQ(company, 0);
}

TEST_F(SchedulerTest, ASuccessorTakesOverTheOutputs) {
  behave_ = [](const Step& step, auto&) {
    StepOutcome outcome;
    if (step.name == "decide") outcome.successor = Task("instead", 1, {"needed"});
    return outcome;
  };
  Schedule({Task("decide", 5), Task("user", 1, {"decide"}), Task("needed", 0)}, 1);
  EXPECT_THAT(started_, ElementsAre("decide", "needed", "instead", "user"));
}

TEST_F(SchedulerTest, ACycleIsAnError) {
  EXPECT_FALSE(Schedule({Task("a", 1, {"b"}), Task("b", 1, {"a"})}, 1).status.ok());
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
