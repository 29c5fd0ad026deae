// Which copies of the kernels this processor can run, and which of them is in use.
#pragma once

#include <atomic>
#include <vector>

#if defined(__linux__)
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

#include "kernels.h"

namespace {

// Slowest first.
std::vector<const Kernels*> supportedKernels() {
#if defined(__x86_64__)
  std::vector<const Kernels*> sets{&portable};
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return sets;
  sets.push_back(&avx2);
  if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512dq") ||
      !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl"))
    return sets;
  sets.push_back(&avx512);
  if (!__builtin_cpu_supports("avx512vnni")) return sets;
  sets.push_back(&avx512vnni);
  if (!__builtin_cpu_supports("avx512bf16")) return sets;
  sets.push_back(&avx512bf16);
#if defined(__linux__)
  // A process must ask for the matrix unit's registers, and is refused where there are none.
  constexpr int kRequestPermission = 0x1023, kTileData = 18;
  if (syscall(SYS_arch_prctl, kRequestPermission, kTileData) == 0) sets.push_back(&amx);
#endif
  return sets;
#elif defined(__aarch64__)
#if defined(__linux__)
  if (!(getauxval(AT_HWCAP) & HWCAP_ASIMDDP)) return {&neon};
#endif
  return {&neon, &neondot};
#else
  return {&portable};
#endif
}

const std::vector<const Kernels*> supported = supportedKernels();
std::atomic<const Kernels*> chosen{supported.back()};
const Kernels& kernels() { return *chosen; }

}  // namespace
