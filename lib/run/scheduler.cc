#include "lib/run/scheduler.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "lib/action/builtin.h"
#include "lib/formats/colour.h"
#include "lib/support/files.h"
#include "lib/support/interrupt.h"

namespace gpucc {
namespace {

// Nothing signals that another process has freed a slot or memory, so the scheduler polls. In a
// busy build nearly every gpucc wants one more slot, so one that runs nothing yet polls most often,
// and gets the next free slot sooner.
constexpr std::chrono::milliseconds kPollWhenIdle(10);
constexpr std::chrono::milliseconds kPollWhenWorking(50);
constexpr std::chrono::milliseconds kPollWhenContent(250);
constexpr uint64_t kBaseStepMemory = 64 << 20;

struct Node {
  enum State { kWaiting, kRunning, kDone };

  StepRecord record;
  State state = kWaiting;
  // Sorts the report: first by the planned step that this node is or was expanded from, then by the
  // order in which nodes were added.
  std::pair<size_t, size_t> position;
  bool is_planned = true;    // As opposed to coming from an expansion.
  Node* after = nullptr;     // In a plan that runs in order: the step before.
  double chain_cost = 0;     // Its own cost, and that of the longest chain that waits for it.
  Node* shortcut = nullptr;  // The step with a recovery that this one depends on.
  // It was cancelled since its shortcut was given up, and must run again.
  bool withdrawn = false;
  bool taken_back = false;  // It was cancelled on the cluster, and holds a slot to run here.
  bool alone = false;
  uint64_t memory = 0;
  Slot slot;
  std::thread thread;
  std::atomic<bool> cancel = false;

  const Step& step() const { return record.step; }
  // A built-in tool needs no slot, unless it has an estimate of its memory.
  bool is_brief() const {
    return IsBuiltin(step()) && step().hints.memory + step().hints.memory_per_input_byte == 0;
  }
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
      Node* previous = nullptr;
      for (const Step& step : plan->steps) {
        Node& node = Add(plan, step);
        if (plan->in_order) node.after = std::exchange(previous, &node);
      }
    }
    for (Node& node : nodes_) {
      if (!node.step().recovery.empty()) MarkDependents(node, node);
    }
    Prioritise();
  }

  RunReport Run() {
    while (true) {
      if (WasInterrupted()) FailUnfinished(absl::CancelledError("interrupted"));
      const bool wants_more =
          llvm::none_of(nodes_, std::mem_fn(&Node::withdrawn)) && StartReadySteps();
      if (running_ == 0 && !wants_more) break;
      if (!wants_more) TakeBackStalledSteps();
      std::unique_lock lock(mutex_);
      step_ended_.wait_for(lock, wants_more ? PollInterval() : kPollWhenContent,
                           [&] { return !ended_.empty(); });
      const std::vector<Node*> ended = std::exchange(ended_, {});
      lock.unlock();
      machine_.slots.KeepAlive();
      for (Node* node : ended) Collect(*node);
    }
    FailUnfinished(absl::InternalError("the plan's steps wait for each other"));
    std::ranges::stable_sort(finished_, {}, [](auto& entry) { return entry.first->position; });
    for (auto& [node, record] : finished_) report_.records.push_back(std::move(record));
    return std::move(report_);
  }

 private:
  // With a cluster, hundreds of processes may wait for a few slots. Polling often would then cost
  // more than a compiler.
  std::chrono::milliseconds PollInterval() {
    if (!machine_.is_stalled) return slots_held_ == 0 ? kPollWhenIdle : kPollWhenWorking;
    return std::min(kPollWhenIdle * ++polls_in_vain_, kPollWhenContent);
  }

  bool IsForCluster(const Node& node) const {
    return machine_.is_stalled && node.step().hints.remote != Remote::kNever;
  }

  static void KeepHere(Node& node, std::string why) {
    node.record.step.hints.remote = Remote::kNever;
    node.record.step.hints.why_not_remote = std::move(why);
  }

  void TakeBackStalledSteps() {
    for (Node* node : by_priority_) {
      if (node->state != Node::kRunning || node->cancel || !IsForCluster(*node) ||
          !machine_.is_stalled(node->step()))
        continue;
      if (!Admit(*node)) return;
      node->cancel = node->taken_back = true;
    }
  }

  Node& Add(const Plan* plan, const Step& step) {
    Node& node = nodes_.emplace_back();
    node.record = {plan, step};
    node.position = {nodes_.size(), nodes_.size()};
    by_priority_.push_back(&node);
    Reset(node);
    return node;
  }

  // Makes the node wait to run, as the producer of its outputs.
  void Reset(Node& node) {
    node.state = node.is_planned ? Node::kWaiting : Node::kDone;
    if (!node.is_planned) return;  // The step that expanded into it runs again instead.
    node.cancel = false;
    for (const std::string& output : node.step().action.outputs) producers_[output] = &node;
  }

  void Expand(Node& parent, ArrayRef<Step> steps) {
    parent.state = Node::kDone;
    for (const Step& step : steps) {
      Node& node = Add(parent.record.plan, step);
      node.position.first = parent.position.first;
      node.is_planned = false;
      node.shortcut = parent.shortcut;
    }
    Prioritise();
  }

  void Prioritise() {
    for (Node& node : nodes_) Weigh(node, 0);
    llvm::stable_sort(by_priority_, [](Node* a, Node* b) { return a->chain_cost > b->chain_cost; });
  }

  void Weigh(Node& node, double cost_after, size_t depth = 0) {
    const double cost = cost_after + node.step().hints.cost;
    if (depth > nodes_.size() || (depth > 0 && cost <= node.chain_cost)) return;
    node.chain_cost = std::max(node.chain_cost, cost);
    for (const std::string& input : node.step().action.inputs) {
      if (const auto producer = producers_.find(input); producer != producers_.end()) {
        Weigh(*producer->second, node.chain_cost, depth + 1);
      }
    }
  }

  void MarkDependents(const Node& producer, Node& shortcut) {
    for (Node& node : nodes_) {
      const Words& inputs = node.step().action.inputs;
      if (node.shortcut != nullptr ||
          std::ranges::find_first_of(inputs, producer.step().action.outputs) == inputs.end()) {
        continue;
      }
      node.shortcut = &shortcut;
      MarkDependents(node, shortcut);
    }
  }

  bool AreWritten(ArrayRef<std::string> files) const {
    return llvm::all_of(files, [&](const std::string& file) {
      const auto producer = producers_.find(file);
      return producer == producers_.end() || producer->second->state == Node::kDone;
    });
  }

  bool IsReady(const Node& node) const {
    const std::optional<CutOff>& cut_off = node.record.plan->cut_off;
    if (cut_off && node.step().hints.can_be_cut_off && !AreWritten(cut_off->gate)) return false;
    return node.state == Node::kWaiting &&
           (node.after == nullptr || node.after->state == Node::kDone) &&
           AreWritten(node.step().action.inputs);
  }

  // Gives whether a ready step was left waiting.
  bool StartReadySteps() {
    // A running built-in tool may be about to expand into the most urgent program. No slot is taken
    // until it has, or a less urgent step could take the last one.
    bool holds_back = false;
    for (Node* node : by_priority_) {
      if (IsForCluster(*node) && IsReady(*node)) {
        if (shortage_ == Shortage::kNone) {
          Start(*node);
        } else {
          KeepHere(*node, "a resource ran out");
        }
      }
      if (!node->is_brief()) continue;
      if (!node->alone && IsReady(*node)) Start(*node);
      holds_back |= node->state == Node::kRunning && !node->step().candidates.empty();
    }
    const auto retry = llvm::find_if(by_priority_, [&](Node* node) {
      return node->alone && (node->state == Node::kRunning || IsReady(*node));
    });
    for (Node* node : by_priority_) {
      // The same goes for the steps that are less urgent than what follows a built-in tool.
      holds_back |= node->state == Node::kRunning && node->is_brief();
      if (!IsReady(*node) || (retry != by_priority_.end() && node != *retry)) continue;
      if (holds_back || !Admit(*node)) return true;
      Start(*node);
    }
    return false;
  }

  bool Admit(Node& node) {
    if (running_ > 0 && shortage_ != Shortage::kNone) return false;
    // The slot comes first, because asking about memory costs far more.
    Slot slot = node.alone ? machine_.slots.TryAcquireAlone() : machine_.slots.TryAcquire();
    if (!slot) return false;
    const Hints& hints = node.step().hints;
    node.memory = kBaseStepMemory + hints.memory;
    for (const std::string& input : node.step().action.inputs)
      node.memory += StampOf(input).value_or(FileStamp{}).size * hints.memory_per_input_byte;
    // With no other step running, this one starts whatever memory it needs. Running steps may not
    // have reached their peak yet, so their whole estimate is set aside.
    if (slots_held_ > 0 &&
        machine_.available_memory().value_or(UINT64_MAX) < reserved_memory_ + node.memory) {
      return false;
    }
    node.slot = std::move(slot);
    polls_in_vain_ = 0;
    ++slots_held_;
    reserved_memory_ += node.memory;
    return true;
  }

  void Start(Node& node) {
    node.state = Node::kRunning;
    ++running_;
    const auto run = [this, &node] {
      node.record.start = std::chrono::system_clock::now();
      node.record.outcome = machine_.runner.Run(*node.record.plan, node.step(), node.cancel);
      node.record.end = std::chrono::system_clock::now();
      const std::scoped_lock lock(mutex_);
      ended_.push_back(&node);
      step_ended_.notify_one();
    };
    // Threads count against the limit on processes. Once a resource has been refused, steps run on
    // the scheduler's own thread, which leaves the rest of the limit to the compilers.
    try {
      if (shortage_ != Shortage::kRefused) node.thread = std::thread(run);
    } catch (const std::system_error&) {
      shortage_ = Shortage::kRefused;
    }
    if (!node.thread.joinable()) run();
  }

  void Collect(Node& node) {
    if (node.thread.joinable()) node.thread.join();
    --running_;
    if (std::exchange(node.taken_back, false) && !node.record.outcome.status.ok() &&
        !node.withdrawn && !report_.failures.contains(node.record.plan)) {
      KeepHere(node, kTakenFromCluster);
      node.cancel = false;
      Start(node);
      return;
    }
    if (node.slot) {
      node.slot.reset();
      --slots_held_;
      reserved_memory_ -= node.memory;
    }
    const StepOutcome& outcome = node.record.outcome;
    const bool withdrawn = std::exchange(node.withdrawn, false);
    // A step that only chose other steps is not worth a line in the explanation.
    const bool only_chose = node.is_brief() && !outcome.expansion.empty();
    if (outcome.status.ok() && !withdrawn && !only_chose)
      finished_.emplace_back(&node, node.record);
    node.state = Node::kDone;
    // What fails after the first failure is its consequence, or the same error for another target.
    if (report_.failures.contains(node.record.plan)) return;
    if (withdrawn) {
      Reset(node);
    } else if (outcome.status.ok()) {
      if (!outcome.expansion.empty()) Expand(node, outcome.expansion);
    } else if (!outcome.why_declined.empty()) {
      KeepHere(node, outcome.why_declined);
      node.state = Node::kWaiting;
    } else if (outcome.shortage != Shortage::kNone && !std::exchange(node.alone, true)) {
      shortage_ = std::max(shortage_, outcome.shortage);
      node.state = Node::kWaiting;
      RecordAttempt(node, outcome.shortage == Shortage::kKilled
                              ? "it was killed, so it runs again, alone"
                              : "a resource ran out, so it runs again, alone");
    } else if (node.shortcut != nullptr && outcome.shortage != Shortage::kKilled &&
               !IsBuiltin(node.step()) && !WasInterrupted()) {
      RecordAttempt(node, Concat("it failed, so the ", node.shortcut->step().recovery[0].Title(),
                                 " follows: ", FirstError(outcome)));
      GiveUpShortcut(*node.shortcut);
    } else {
      finished_.emplace_back(&node, node.record);
      Fail(node.record.plan, outcome.status);
    }
  }

  void RecordAttempt(Node& node, std::string why) {
    finished_.emplace_back(&node, node.record).second.outcome = {.remark = std::move(why)};
  }

  void GiveUpShortcut(Node& shortcut) {
    for (auto& [node, record] : finished_) {
      if (node->shortcut == &shortcut) record.outcome.process.out = record.outcome.process.err = "";
    }
    for (Node& node : nodes_) {
      if (node.shortcut != &shortcut) continue;
      node.shortcut = nullptr;
      if (node.state == Node::kRunning) {
        node.cancel = node.withdrawn = true;
      } else {
        Reset(node);
      }
    }
    Expand(shortcut, shortcut.step().recovery);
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
  size_t slots_held_ = 0;
  int polls_in_vain_ = 0;
  uint64_t reserved_memory_ = 0;
  Shortage shortage_ = Shortage::kNone;  // After any shortage, steps run one at a time.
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
