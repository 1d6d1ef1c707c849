// QProcess starts a child that shares its parent's memory until it runs its program, which the thread sanitizer does
// not survive. This takes the place of the C library's `clone`, and gives the child a copy.

#include <linux/sched.h>

namespace brushwalk::test {

using ChildMain = int (*)(void*);
int sanitizersClone(ChildMain main, void* stack, int flags, void* argument, int* pidFile, void* storage,
                    int* childId) asm("__interceptor_clone");
int cloneWithOwnMemory(ChildMain main, void* stack, int flags, void* argument, int* pidFile) asm("clone");

int cloneWithOwnMemory(ChildMain main, void* stack, int flags, void* argument, int* pidFile)
{
    return sanitizersClone(main, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, pidFile, nullptr, nullptr);
}

} // namespace brushwalk::test
