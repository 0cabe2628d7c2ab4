#include "lib/run/scheduler.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "lib/plan/colour.h"
#include "lib/support/files.h"
#include "lib/support/interrupt.h"

namespace gpucc {
namespace {

// Slots and memory that others free are noticed by asking. In a busy build nearly every gpucc wants
// one more slot nearly all the time, so those that have none yet ask most often.
constexpr std::chrono::milliseconds kPollWhenIdle(10);
constexpr std::chrono::milliseconds kPollWhenWorking(50);
constexpr std::chrono::milliseconds kPollWhenContent(250);
constexpr uint64_t kBaseStepMemory = 64 << 20;

struct Node {
  enum State { kWaiting, kRunning, kDone };

  StepRecord record;
  State state = kWaiting;
  double chain_cost = 0;  // Its own cost, and that of the longest chain that waits for it.
  bool alone = false;
  uint64_t memory = 0;
  std::optional<Slot> slot;
  std::thread thread;
  std::atomic<bool> cancel = false;
  size_t number = 0;
  const Step* planned = nullptr;
  Node* shortcut = nullptr;  // The step with a fallback that this one depends on.
  bool withdrawn = false;    // It is running on a shortcut that has been given up.

  const Step& step() const { return record.step; }
};

std::string FirstError(const StepOutcome& outcome) {
  for (const std::string& line : Split(WithoutColour(outcome.process.err), "\n")) {
    if (ContainsAny(line, {"error", "fatal"})) return line;
  }
  return Message(outcome.status).str();
}

class Scheduler {
 public:
  Scheduler(const std::vector<const Plan*>& plans, const Machine& machine) : machine_(machine) {
    for (const Plan* plan : plans) {
      for (const Step& step : plan->steps) {
        nodes_.emplace_back().record = {plan, step};
        nodes_.back().number = nodes_.size();
        nodes_.back().planned = &step;
      }
    }
    for (Node& node : nodes_) {
      for (const std::string& output : node.step().outputs) producers_[output] = &node;
      by_priority_.push_back(&node);
    }
    for (Node& node : nodes_) Weigh(node, 0);
    for (Node& node : nodes_) {
      if (node.step().fallback) MarkDependents(node, node);
    }
    llvm::stable_sort(by_priority_, [](Node* a, Node* b) { return a->chain_cost > b->chain_cost; });
  }

  RunReport Run() {
    while (true) {
      if (WasInterrupted()) FailUnfinished(absl::CancelledError("interrupted"));
      const bool wants_more =
          llvm::none_of(nodes_, std::mem_fn(&Node::withdrawn)) && StartReadySteps();
      if (running_ == 0 && !wants_more) break;
      std::unique_lock lock(mutex_);
      const auto interval = commands_running_ == 0 ? kPollWhenIdle : kPollWhenWorking;
      step_ended_.wait_for(lock, wants_more ? interval : kPollWhenContent,
                           [&] { return !ended_.empty(); });
      const std::vector<Node*> ended = std::exchange(ended_, {});
      lock.unlock();
      machine_.slots.KeepAlive();
      for (Node* node : ended) Collect(*node);
    }
    FailUnfinished(absl::InternalError("the plan's steps wait for each other"));
    llvm::stable_sort(finished_,
                      [](auto& a, auto& b) { return a.first->number < b.first->number; });
    for (auto& [node, record] : finished_) report_.records.push_back(std::move(record));
    return std::move(report_);
  }

 private:
  void Weigh(Node& node, double cost_after, size_t depth = 0) {
    const double cost = cost_after + node.step().cost;
    if (depth > nodes_.size() || (depth > 0 && cost <= node.chain_cost)) return;
    node.chain_cost = std::max(node.chain_cost, cost);
    for (const std::string& input : node.step().inputs) {
      if (const auto producer = producers_.find(input); producer != producers_.end()) {
        Weigh(*producer->second, cost, depth + 1);
      }
    }
  }

  void MarkDependents(const Node& producer, Node& shortcut) {
    const auto is_output = [&](auto& path) {
      return llvm::is_contained(producer.step().outputs, path);
    };
    for (Node& node : nodes_) {
      if (node.shortcut != nullptr || !llvm::any_of(node.step().inputs, is_output)) continue;
      node.shortcut = &shortcut;
      MarkDependents(node, shortcut);
    }
  }

  bool IsReady(const Node& node) const {
    return node.state == Node::kWaiting && llvm::all_of(node.step().inputs, [&](auto& input) {
             const auto producer = producers_.find(input);
             return producer == producers_.end() || producer->second->state == Node::kDone;
           });
  }

  // Gives whether a ready step was left waiting.
  bool StartReadySteps() {
    // Brief work may reveal the most urgent command.
    bool deciding = false;
    for (Node* node : by_priority_) {
      if (node->step().is_brief() && IsReady(*node)) Start(*node);
      deciding |= node->step().action && node->state == Node::kRunning &&
                  !node->step().command.argv.empty();
    }
    const auto retry = llvm::find_if(
        by_priority_, [](Node* node) { return node->alone && node->state != Node::kDone; });
    for (Node* node : by_priority_) {
      if (!IsReady(*node) || (retry != by_priority_.end() && node != *retry)) continue;
      if (deciding || !Admit(*node)) return true;
      Start(*node);
    }
    return false;
  }

  bool Admit(Node& node) {
    if (commands_running_ > 0 && short_of_memory_) return false;
    // The slot comes first, because asking about memory costs far more.
    std::optional<Slot> slot =
        node.alone ? machine_.slots.TryAcquireAlone() : machine_.slots.TryAcquire();
    if (!slot) return false;
    node.memory = kBaseStepMemory + node.step().memory;
    for (const std::string& input : node.step().inputs) {
      node.memory += StampOf(input).value_or(FileStamp{}).size * node.step().memory_per_input_byte;
    }
    // The first command always starts. Those that run may not have reached their peak, so all that
    // they are expected to need is set aside.
    if (commands_running_ > 0 &&
        machine_.available_memory().value_or(UINT64_MAX) < reserved_memory_ + node.memory) {
      return false;
    }
    node.slot = std::move(slot);
    ++commands_running_;
    reserved_memory_ += node.memory;
    return true;
  }

  void Start(Node& node) {
    node.state = Node::kRunning;
    ++running_;
    node.thread = std::thread([this, &node] {
      node.record.start = std::chrono::system_clock::now();
      node.record.outcome = machine_.execute(*node.record.plan, node.step(), node.cancel);
      node.record.end = std::chrono::system_clock::now();
      const std::scoped_lock lock(mutex_);
      ended_.push_back(&node);
      step_ended_.notify_one();
    });
  }

  void Collect(Node& node) {
    node.thread.join();
    --running_;
    if (node.slot) {
      node.slot.reset();
      --commands_running_;
      reserved_memory_ -= node.memory;
    }
    StepOutcome& outcome = node.record.outcome;
    node.state = Node::kWaiting;
    const bool withdrawn = std::exchange(node.withdrawn, false);
    if (report_.failures.contains(node.record.plan)) {
      node.state = Node::kDone;
      // What fails after the first failure is its consequence, or the same error for another
      // target.
      if (outcome.status.ok() && !withdrawn && !outcome.successor)
        finished_.emplace_back(&node, node.record);
    } else if (withdrawn) {
      node.cancel = false;
      node.record.step = *node.planned;
    } else if (outcome.successor) {
      node.record.step = *std::exchange(outcome.successor, std::nullopt);
    } else if (outcome.killed && !node.alone) {
      node.alone = short_of_memory_ = true;
      RecordAttempt(node, "it was killed, so it runs again, alone");
    } else if (!outcome.status.ok() && node.shortcut != nullptr && !node.step().action &&
               !WasInterrupted()) {
      RecordAttempt(node, Concat("it failed, so the ", node.shortcut->step().fallback->Title(),
                                 " follows: ", FirstError(outcome)));
      FallBack(*node.shortcut);
    } else {
      node.state = Node::kDone;
      finished_.emplace_back(&node, node.record);
      if (!outcome.status.ok()) Fail(node.record.plan, outcome.status);
    }
  }

  void RecordAttempt(Node& node, std::string why) {
    StepRecord& attempt = finished_.emplace_back(&node, node.record).second;
    attempt.outcome = {.killed = attempt.outcome.killed, .why_not_reused = std::move(why)};
  }

  void FallBack(Node& shortcut) {
    for (auto& [node, record] : finished_) {
      if (node->shortcut == &shortcut) record.outcome.process.out = record.outcome.process.err = "";
    }
    for (Node& node : nodes_) {
      if (node.shortcut != &shortcut) continue;
      node.shortcut = nullptr;
      if (node.state == Node::kRunning) {
        node.cancel = node.withdrawn = true;
      } else {
        node.state = Node::kWaiting;
        node.record.step = *node.planned;
      }
    }
    shortcut.state = Node::kWaiting;
    shortcut.record.step = *shortcut.planned->fallback;
  }

  void Fail(const Plan* plan, const Status& status) {
    report_.status.Update(status);
    report_.failures.emplace(plan, status);
    for (Node& node : nodes_) {
      if (node.record.plan != plan) continue;
      node.cancel = true;
      if (node.state == Node::kWaiting) node.state = Node::kDone;
    }
  }

  void FailUnfinished(const Status& status) {
    for (const Node& node : nodes_) {
      if (node.state != Node::kDone) Fail(node.record.plan, status);
    }
  }

  const Machine& machine_;
  std::deque<Node> nodes_;
  std::vector<Node*> by_priority_;
  std::map<std::string, Node*> producers_;
  size_t running_ = 0;
  size_t commands_running_ = 0;
  uint64_t reserved_memory_ = 0;
  bool short_of_memory_ = false;  // A step was killed: the rest run one at a time.
  std::vector<std::pair<Node*, StepRecord>> finished_;
  RunReport report_;

  std::mutex mutex_;
  std::condition_variable step_ended_;
  std::vector<Node*> ended_;
};

}  // namespace

RunReport RunPlans(const std::vector<const Plan*>& plans, const Machine& machine) {
  return Scheduler(plans, machine).Run();
}

}  // namespace gpucc
