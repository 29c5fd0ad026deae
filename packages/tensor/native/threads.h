// The queue of kernel calls, the threads that work it off, and each thread's scratch memory.
#pragma once

#include <algorithm>
#include <functional>

#include "kernels.h"

void setThreadCount(int count);
int threadCount();

// A kernel with its checked arguments.
using Command = std::function<void()>;

// Commands run one at a time, in order. With more than one thread this may return first, so that JavaScript
// prepares the next calls while the other threads compute.
void enqueue(Command command);

// Helps until no command is left. It throws if one of them ran out of memory.
void finishCommands();

void runTasks(Index count, void (*run)(const void* context, Index task), const void* context);

// Within a command, runs task(0) to task(count - 1) in any order, here and on whichever threads are free.
template <class Task>
void parallelFor(Index count, const Task& task) {
  runTasks(
      count, [](const void* context, Index i) { (*static_cast<const Task*>(context))(i); }, &task);
}

// The same for items that are too small to be tasks, of which a task takes `step`.
template <class Body>
void parallelRuns(Index count, Index step, const Body& body) {
  parallelFor(ceilDiv(count, step), [&](Index task) {
    for (Index i = task * step; i < std::min(count, (task + 1) * step); i++) body(i);
  });
}

// The shared ones are filled by a command's tasks together.
enum Scratch { kShared, kSharedFactors, kPerTask, kScratchCount };

// This thread's buffer for that use, aligned to a cache line. It is reused, so its contents are stale.
void* scratchBytes(Scratch use, std::size_t bytes);

template <class T>
T* scratch(Scratch use, Index count) {
  return static_cast<T*>(scratchBytes(use, count * sizeof(T)));
}
