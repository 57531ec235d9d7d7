/* Says whether AddressSanitizer checks this build, for the few shortcuts that would blind it. */
#ifndef BASE_SANITIZER_H
#define BASE_SANITIZER_H

#if defined(__SANITIZE_ADDRESS__)
#define MEMORY_IS_CHECKED 1
#elif defined(__has_feature)
#define MEMORY_IS_CHECKED __has_feature(address_sanitizer)
#else
#define MEMORY_IS_CHECKED 0
#endif

#endif
