#include "threads.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <new>
#include <thread>
#include <vector>

namespace {

// Decoding sends work every few microseconds, far sooner than a sleeping thread wakes.
constexpr auto kStayAwake = std::chrono::microseconds(400);

// Spins briefly, then offers the core to others, so that waiting costs a busy machine little.
void relax(int spins) {
  if (spins % 256 == 255) return std::this_thread::yield();
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

// How far JavaScript may run ahead. A wait for all of these still leaves the event loop responsive.
constexpr Index kQueueLength = 64;

thread_local bool isLeader = false;

// One thread at a time leads: it runs the next command, and offers that command's tasks to all. Tasks are
// claimed one at a time, and the leader waits for claimed tasks only. So a thread that is busy with
// JavaScript, or that the system has put aside, delays nobody: the others do its share.
class Pool {
 public:
  int size() const { return size_; }

  void resize(int count) {
    std::lock_guard<std::mutex> exclusive(caller_);
    helpUntil(queued_);
    stopping_ = true;
    wakeAll();
    for (std::thread& worker : workers_) worker.join();
    workers_.clear();
    stopping_ = false;
    size_ = count;
    // Each leader has shared scratch memory of its own, so only one worker may lead.
    for (int i = 1; i < count; i++) workers_.emplace_back([this, i] { serve(i == 1); });
  }

  void push(Command command) {
    std::lock_guard<std::mutex> exclusive(caller_);
    if (queued_ - done_ == kQueueLength) helpUntil(queued_ - kQueueLength / 2);
    commands_[queued_ % kQueueLength] = std::move(command);
    queued_++;
    if (sleepers_ > 0 && !hasLeader_) wakeAll();
  }

  void finish() {
    std::lock_guard<std::mutex> exclusive(caller_);
    helpUntil(queued_);
    if (outOfMemory_.exchange(false)) throw std::bad_alloc();
  }

  void share(Index count, void (*task)(const void*, Index), const void* context) {
    task_ = task;
    context_ = context;
    count_ = count;
    unfinished_ = count;
    unclaimed_ = count;
    if (sleepers_ > 0) wakeAll();
    work();
    for (int spins = 0; unfinished_ > 0; spins++) relax(spins);
    if (outOfMemory_) throw std::bad_alloc();
  }

 private:
  void wakeAll() {
    std::lock_guard<std::mutex> lock(sleep_);
    wake_.notify_all();
  }

  template <class Work>
  void attempt(const Work& work) {
    try {
      work();
    } catch (const std::bad_alloc&) {
      outOfMemory_ = true;
    }
  }

  void work() {
    for (Index left = unclaimed_; left > 0;) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
      attempt([&] { task_(context_, count_ - left); });
      unfinished_--;
      left = unclaimed_;
    }
  }

  bool needsLeader() const { return !hasLeader_ && done_ < queued_; }

  // Runs commands until `end` of them are done, unless another thread does.
  void lead(Index end) {
    if (!needsLeader() || hasLeader_.exchange(true)) return;
    isLeader = true;
    for (; done_ < std::min<Index>(end, queued_); done_++) attempt(commands_[done_ % kQueueLength]);
    isLeader = false;
    hasLeader_ = false;
  }

  void helpUntil(Index end) {
    for (int spins = 0; done_ < end; spins++) {
      lead(end);
      work();
      relax(spins);
    }
  }

  void serve(bool mayLead) {
    const auto needed = [&] { return unclaimed_ > 0 || (mayLead && needsLeader()) || stopping_; };
    while (!stopping_) {
      if (mayLead) lead(PTRDIFF_MAX);
      work();
      const auto bedtime = std::chrono::steady_clock::now() + kStayAwake;
      for (int spins = 0; !needed(); spins++) {
        relax(spins);
        if (spins % 256 != 255 || std::chrono::steady_clock::now() < bedtime) continue;
        std::unique_lock<std::mutex> lock(sleep_);
        sleepers_++;
        wake_.wait(lock, needed);
        sleepers_--;
      }
    }
  }

  std::vector<std::thread> workers_;
  std::mutex caller_, sleep_;
  std::condition_variable wake_;
  Command commands_[kQueueLength];
  alignas(64) std::atomic<Index> queued_{0};
  alignas(64) std::atomic<Index> done_{0};
  alignas(64) std::atomic<Index> unclaimed_{0};
  void (*task_)(const void*, Index) = nullptr;
  const void* context_ = nullptr;
  Index count_ = 0;
  alignas(64) std::atomic<Index> unfinished_{0};
  alignas(64) std::atomic<int> sleepers_{0}, size_{1};
  std::atomic<bool> hasLeader_{false}, stopping_{false}, outOfMemory_{false};
};

// Never destroyed: its workers may still be asleep when the process exits.
Pool& pool = *new Pool;

}  // namespace

void setThreadCount(int count) { pool.resize(count); }
int threadCount() { return pool.size(); }

void enqueue(Command command) { pool.size() > 1 ? pool.push(std::move(command)) : command(); }
void finishCommands() { pool.finish(); }

void runTasks(Index count, void (*run)(const void*, Index), const void* context) {
  if (count > 1 && isLeader) return pool.share(count, run, context);
  for (Index i = 0; i < count; i++) run(context, i);
}

void* scratchBytes(Scratch use, std::size_t bytes) {
  struct Buffer {
    std::unique_ptr<void, void (*)(void*)> memory{nullptr, std::free};
    std::size_t bytes = 0;
  };
  thread_local Buffer buffers[kScratchCount];
  Buffer& buffer = buffers[use];
  if (buffer.bytes < bytes) {
    buffer = Buffer();
    const std::size_t grown = roundUp(bytes + bytes / 4, 64);
    buffer.memory.reset(std::aligned_alloc(64, grown));
    if (!buffer.memory) throw std::bad_alloc();
    buffer.bytes = grown;
  }
  return buffer.memory.get();
}
