/* Hints to the compiler, for the emulators' inner loops. */
#pragma once

#include <stdbool.h>

/* Whether this build is meant to be fast. With sanitizers, forced inlining would take minutes to compile. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define OPTIMISED_BUILD 0
#endif
#endif
#if !defined(OPTIMISED_BUILD) && defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#define OPTIMISED_BUILD 1
#elif !defined(OPTIMISED_BUILD)
#define OPTIMISED_BUILD 0
#endif

/* Inlined even when large, so that constant arguments fold away and local structs stay in registers. */
#if OPTIMISED_BUILD
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE static inline
#endif
#define NEVER_INLINE __attribute__((noinline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

ALWAYS_INLINE bool host_has_avx2(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}
