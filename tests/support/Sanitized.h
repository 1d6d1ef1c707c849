#pragma once

// BRUSHWALK_SANITIZED is defined under a sanitizer that has an allocator of its own. GCC and Clang say so differently.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define BRUSHWALK_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define BRUSHWALK_SANITIZED
#endif
#endif
