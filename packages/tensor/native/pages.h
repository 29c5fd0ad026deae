// Two requests to the system about the pages behind a JavaScript buffer. Neither changes a byte.
#pragma once

#include <sys/mman.h>

#include "arguments.h"

// Asks for huge pages, and gives the bytes to skip so that the buffer starts on a cache line.
inline double prepareBuffer(Arguments& args) {
  [[maybe_unused]] Index length;
  const Index address = reinterpret_cast<Index>(args.anyArray<std::uint8_t>(length));
#if defined(MADV_HUGEPAGE)
  constexpr Index kHugePage = 2 << 20;
  const Index first = roundUp(address, kHugePage), end = (address + length) / kHugePage * kHugePage;
  if (first < end) madvise(reinterpret_cast<void*>(first), end - first, MADV_HUGEPAGE);
#endif
  return roundUp(address, 64) - address;
}

// Touches every page on one of Node's own threads, last page first, to meet a writer that starts at
// the front. MADV_POPULATE_WRITE would do it too, but it stalls the other threads' allocations.
inline void faultIn(Arguments& args) {
  struct Job {
    Index length;
    std::uint8_t* bytes;
    napi_ref owner;
    napi_async_work work;
  } job{};
  job.bytes = args.anyArray<std::uint8_t>(job.length);
  const auto touch = [](napi_env, void* data) {
    const Job& job = *static_cast<Job*>(data);
    for (Index at = job.length - 1; at >= 0; at -= 4096) {
      std::uint8_t zero = 0;
      __atomic_compare_exchange_n(job.bytes + at, &zero, 0, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    }
  };
  const auto finish = [](napi_env env, napi_status, void* data) {
    const Job* job = static_cast<Job*>(data);
    napi_delete_reference(env, job->owner);
    napi_delete_async_work(env, job->work);
    delete job;
  };
  napi_value name;
  napi_create_string_utf8(args.env, "faultIn", NAPI_AUTO_LENGTH, &name);
  napi_create_reference(args.env, args.last(), 1, &job.owner);
  Job* queued = new Job(job);
  napi_create_async_work(args.env, nullptr, name, touch, finish, queued, &queued->work);
  napi_queue_async_work(args.env, queued->work);
}
