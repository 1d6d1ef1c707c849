#include "tests/bench/SurveyBench.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"
#include "tests/editor/survey/Planting.h"
#include "tests/support/Levels.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ctime>
#include <iostream>

namespace brushwalk::test {
namespace {

struct Cost {
    double seconds = 0;
    double processorSeconds = 0;
    /// What the survey added to the most memory that the process ever held.
    double megabytes = 0;
    double ticks = 0;
    double area = 0;
};

double peakMegabytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

/// In a process of its own, since a peak of memory cannot be reset.
Cost costOf(const Map& map, int jobs)
{
    // Freed memory that the process still held would be used again without counting.
    malloc_trim(0);
    void* const shared = mmap(nullptr, sizeof(Cost), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child == 0) {
        const double before = peakMegabytes();
        const std::clock_t start = std::clock();
        const Survey survey = surveyMap(map, {.jobs = jobs});
        *static_cast<Cost*>(shared) = {survey.seconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC,
                                       peakMegabytes() - before, static_cast<double>(survey.ticks),
                                       survey.reachableArea};
        _exit(survey.complete ? 0 : 1);
    }
    int status = 1;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
        throw std::runtime_error("a survey did not run to its end");
    }
    const Cost cost = *static_cast<const Cost*>(shared);
    munmap(shared, sizeof(Cost));
    return cost;
}

/// The quickest of three, which other programs have disturbed least.
Cost leastCostOf(const Map& map, int jobs)
{
    return std::ranges::min({costOf(map, jobs), costOf(map, jobs), costOf(map, jobs)}, {}, &Cost::seconds);
}

Cost costOfRooms(int columns, int rows)
{
    Random random(1);
    return leastCostOf(roomsLevel(random, columns, rows, "default"), 1);
}

} // namespace

std::vector<Row> surveyRows(const Map& map)
{
    const Cost cost = costOf(map, 2);
    return {{.work = "Survey on two threads", .ours = durationText(cost.seconds), .aim = "10 s"},
            {.work = "Its processor time", .ours = durationText(cost.processorSeconds), .aim = "20 s"}};
}

std::vector<Row> openFloorRows()
{
    const auto costAt = [](double width) {
        Map map;
        addBox(map, {-width / 2, -16, -width / 2}, {width / 2, 0, width / 2});
        addEntity(map, R"("class": "spawn", "position": [0, 0, 0])");
        return costOf(map, 1);
    };
    const Cost small = costAt(16384);
    const Cost large = costAt(65536);
    return {{"Survey of an open floor 65,536 units wide, beside one of 16,384", durationText(large.processorSeconds),
             durationText(small.processorSeconds), large.processorSeconds / small.processorSeconds},
            {.work = "Its memory", .ours = memoryText(large.megabytes * 1024 * 1024), .aim = "300 MB"}};
}

void benchSurvey(const Map& map, const std::function<double()>& measureBareTick, bool json)
{
    const Cost one = leastCostOf(map, 1);
    const double bareTick = measureBareTick();
    const Cost two = leastCostOf(map, 2);
    const Cost small = costOfRooms(6, 6);
    const Cost large = costOfRooms(20, 18);
    JsonObject object;
    const auto add = [&](std::string_view key, const std::string& label, double value) {
        object.add(key, value);
        std::cout << (json ? "" : label + ": " + readable(value) + "\n");
    };
    add("seconds", "Seconds on one thread", one.seconds);
    add("processorSeconds", "Processor seconds on one thread", one.processorSeconds);
    add("secondsOnTwo", "Seconds on two threads", two.seconds);
    add("processorSecondsOnTwo", "Processor seconds on two threads", two.processorSeconds);
    add("speedUp", "Two threads against one", one.seconds / two.seconds);
    add("megabytes", "Megabytes", two.megabytes);
    add("bareTick", "Microseconds a tick of bare play", bareTick);
    add("ticks", "Ticks explored", one.ticks);
    add("shareOfBareSpeed", "Ticks a processor second, against bare play's",
        one.ticks / one.processorSeconds * bareTick / 1e6);
    add("areaRatio", "Ten times the rooms, times the area", large.area / small.area);
    add("timeRatio", "Ten times the rooms, times the processor time", large.processorSeconds / small.processorSeconds);
    add("memoryRatio", "Ten times the rooms, times the memory", large.megabytes / small.megabytes);
    std::cout << (json ? object.text() + "\n" : "");
}

} // namespace brushwalk::test
