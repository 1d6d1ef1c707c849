#pragma once

#include "runtime/collision/FourBoxes.h"

// MSVC cannot compile single functions for AVX2, and MinGW does not align the stack for it.
#if defined(BRUSHWALK_SSE2) && defined(__x86_64__) && !defined(_WIN32)
#define BRUSHWALK_AVX2
#include <immintrin.h>

/// Marks a function that may be called only when `hasAvx2()`. Compiling a whole file for AVX2 is unsafe: the linker
/// might pick that file's copy of an inline function for every caller.
#define AVX2_CODE __attribute__((target("avx2,fma,bmi,bmi2,popcnt")))
#endif

namespace brushwalk {

#ifdef BRUSHWALK_AVX2
inline constexpr bool canUseAvx2 = true;
#else
inline constexpr bool canUseAvx2 = false;
#endif

inline bool hasAvx2()
{
#ifdef BRUSHWALK_AVX2
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

#ifdef BRUSHWALK_AVX2
AVX2_CODE inline __m256d lanesOf(const Vec3& vector, double fourth = 0)
{
    return _mm256_set_pd(fourth, vector.z, vector.y, vector.x);
}

AVX2_CODE inline __m256d sizeOf(__m256d lanes)
{
    return _mm256_andnot_pd(_mm256_set1_pd(-0.0), lanes);
}
#endif

} // namespace brushwalk
