#include "tests/bench/Watching.h"

#include <QEventLoop>
#include <QTimer>

#include <dlfcn.h>

namespace {

int swaps = 0;

} // namespace

/// Stands in front of the library's own.
extern "C" [[gnu::visibility("default")]] void glXSwapBuffers(void* display, unsigned long drawable)
{
    static const auto swap = reinterpret_cast<decltype(&glXSwapBuffers)>(dlsym(RTLD_NEXT, "glXSwapBuffers"));
    swap(display, drawable);
    ++swaps;
}

namespace brushwalk::test {

int framesDrawn()
{
    return swaps;
}

void settle(SceneView& view)
{
    QEventLoop loop;
    view.capture([&](const QImage& /*frame*/) { loop.quit(); });
    loop.exec();
}

void wait(int milliseconds)
{
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

} // namespace brushwalk::test
