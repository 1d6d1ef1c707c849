#include "editor/formats/Formats.h"
#include "runtime/sim/Simulation.h"
#include "runtime/sim/Start.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Sanitized.h"
#include "tests/support/Suite.h"

#include <cstdlib>

namespace {

thread_local std::size_t allocations = 0;

} // namespace

// These count for the whole test program.
#ifdef BRUSHWALK_SANITIZED
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/)
{
    ++allocations;
}
#else
[[gnu::noinline]] void* operator new(std::size_t size)
{
    ++allocations;
    if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) {
        return memory;
    }
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept
{
    std::free(memory);
}
#endif

namespace brushwalk::test::allocationSuite {

class AllocationTest : public QObject {
    Q_OBJECT

private slots:
    void aTickAllocatesNothing_data()
    {
        QTest::addColumn<QString>("path");
        for (const char* name : {"gym", "courtyard", "maze", "library", "meteors", "monastery", "faults"}) {
            QTest::newRow(name) << projectFile(QString("maps/%1.bwmap").arg(name));
        }
        QTest::newRow("e2m4") << corpusFile("levels/librequake/e2m4.map");
        QTest::newRow("kaos") << corpusFile("levels/openarena/kaos.map");
    }
    void aTickAllocatesNothing()
    {
        QFETCH(QString, path);
        if (!QFileInfo::exists(path)) {
            QSKIP("The corpus is absent; set BRUSHWALK_CORPUS to its folder.");
        }
        const Map map = openMap(path.toStdString()).value().map;
        const CollisionWorld world(map);
        const std::size_t beforeStart = allocations;
        Simulation simulation(map, world, findSpawn(map).value());
        QVERIFY(allocations > beforeStart);
        const std::vector<Part>& parts = simulation.entityGraph().parts();
        Random random(1);
        for (int round = 0; round < 40; ++round) {
            if (round > 0 && !parts.empty()) {
                simulation.restart({random.within(parts[random.below(parts.size())].drawn.grown(64))});
            }
            Input input;
            for (int tick = 0; tick < 400; ++tick) {
                input = tick % 20 == 0 ? random.anyInput() : input;
                input.reset = tick == 300;
                const std::size_t before = allocations;
                simulation.step(input);
                QCOMPARE(allocations - before, 0U);
            }
        }
    }
};

REGISTER_SUITE(AllocationTest);

} // namespace brushwalk::test::allocationSuite

#include "AllocationTest.moc"
