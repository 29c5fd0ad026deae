// The thread pool, and each thread's scratch memory.
#pragma once

#include "kernels.h"

void setThreadCount(int count);
int threadCount();

void runTasks(Index count, void (*run)(const void* context, Index task), const void* context);

// Runs task(0) to task(count - 1) in any order, on this thread and on whichever workers are free.
template <class Task>
void parallelFor(Index count, const Task& task) {
  runTasks(
      count, [](const void* context, Index i) { (*static_cast<const Task*>(context))(i); }, &task);
}

// The shared ones are filled by the calling thread's tasks together.
enum Scratch { kShared, kSharedFactors, kPerTask, kScratchCount };

// This thread's buffer for that use, aligned to a cache line. It is reused, so its contents are stale.
void* scratchBytes(Scratch use, std::size_t bytes);

template <class T>
T* scratch(Scratch use, Index count) {
  return static_cast<T*>(scratchBytes(use, count * sizeof(T)));
}
