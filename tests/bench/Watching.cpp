#include "tests/bench/Watching.h"

#include "tests/bench/Rows.h"
#include "tests/bench/Timing.h"

#include <QElapsedTimer>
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

std::string Stall::text() const
{
    return durationText(processor) + " (" + durationText(clock) + " by the clock)";
}

Stall longestStallIn(const std::function<void()>& work)
{
    Stall longest;
    double latest = threadSeconds();
    QElapsedTimer clock;
    clock.start();
    const auto note = [&] {
        const double now = threadSeconds();
        longest.processor = std::max(longest.processor, now - std::exchange(latest, now));
        longest.clock = std::max(longest.clock, static_cast<double>(clock.restart()) / 1000);
    };
    QTimer turns;
    turns.callOnTimeout(note);
    turns.start(1);
    work();
    note();
    return longest;
}

} // namespace brushwalk::test
