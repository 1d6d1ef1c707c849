#include "editor/analysis/Wiring.h"
#include "editor/cli/Commands.h"
#include "editor/formats/ImpactsFile.h"
#include "runtime/collision/TraceText.h"
#include "runtime/map/Text.h"
#include "runtime/review/EncounterLog.h"
#include "runtime/review/LogicLog.h"
#include "runtime/review/ReplayVerdict.h"
#include "runtime/sim/Narration.h"
#include "runtime/sim/Replay.h"
#include "runtime/sim/Start.h"

#include <iomanip>

namespace brushwalk::cli {
namespace {

using Row = std::array<std::string, 8>;

void printTable(const std::vector<Row>& rows)
{
    std::array<std::size_t, 8> widths{10, 10, 5, 20, 6, 9, 28, 0};
    for (const Row& row : rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            widths.at(column) = std::max(widths.at(column), row.at(column).size());
        }
    }
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            std::cout << (column > 0 ? " " : "") << std::left << std::setw(static_cast<int>(widths.at(column)))
                      << row.at(column);
        }
        std::cout << '\n';
    }
}

void printImpacts(const EncounterLog& log)
{
    std::cout << counted(log.entries().size(), "impact", "impacts") << '\n';
    if (log.entries().empty()) {
        return;
    }
    std::vector<Row> rows{{"tick", "hit", "face", "contents", "ratio", "response", "position", "why"}};
    for (const Encounter& entry : log.entries()) {
        const Trace& trace = entry.first.trace;
        rows.push_back({entry.ticks(), nameOfHit(trace), nameOfFace(trace), contentsFlags().describe(trace.contents),
                        readable(trace.ratio, 3), std::string(entry.outcome()), readable(trace.impact),
                        entry.why.text});
    }
    printTable(rows);
}

std::string describe(const State& state)
{
    return "Tick " + std::to_string(state.tick) + ": " + std::string(nameOf(state.motion)) + " at " +
           readable(state.position) + ", yaw " + readable(state.yaw) + ", hash " + state.hash();
}

} // namespace

int walk(const LoadedMap& loaded, const Arguments& arguments)
{
    const Result<Walk> walk = loadWalk(arguments.second);
    const Result<Placement> start = walk ? walk->startIn(loaded.map) : std::unexpected(walk.error());
    if (!start) {
        return reportFailure(start.error());
    }
    const CollisionWorld world(loaded.map);
    Simulation simulation(loaded.map, world, *start);
    if (const std::optional<std::string> notice = noticeAboutStart(simulation.state())) {
        reportWarnings(std::array{Problem{walk->file, walk->startLine, *notice}});
    }

    for (const std::string& fault : wiringFaults(loaded.map)) {
        reportWarnings(std::array{Problem{arguments.map, 0, fault}});
    }

    const auto printTick = [&] {
        const State& state = simulation.state();
        std::cout << (arguments.json ? tickJson(state, simulation.impacts(), simulation.events(), simulation.cues())
                                     : describe(state))
                  << '\n';
    };
    Replay replay(*walk, loaded.map);
    LogicLog logic;
    EncounterLog log;
    while (!replay.finished()) {
        const Vec3 from = simulation.state().position;
        replay.advance(simulation);
        if (!arguments.json || !arguments.impacts.empty()) {
            log.add(simulation, from);
        }
        if (arguments.logic) {
            logic.add(simulation);
        }
        for (const Event& event : arguments.json ? std::span<const Event>() : simulation.events()) {
            std::cout << "Tick " << simulation.state().tick << ": " << brushwalk::describe(event, simulation) << '\n';
        }
        if (arguments.everyTick) {
            printTick();
        }
    }
    for (const LogicEntry& entry : logic.entries()) {
        std::cout << "Logic, tick " << entry.ticks() << ": " << entry.source << ": " << entry.what << ": "
                  << entry.result << '\n';
    }
    if (!arguments.json) {
        printImpacts(log);
    }
    if (!arguments.everyTick) {
        printTick();
    }
    if (!arguments.impacts.empty()) {
        std::vector<const Encounter*> all;
        std::ranges::transform(log.entries(), std::back_inserter(all), [](const Encounter& each) { return &each; });
        if (const Result<void> saved = saveEncounters(loaded.map, all, arguments.impacts); !saved) {
            return reportFailure(saved.error());
        }
    }
    return reportReplay(*walk, replay);
}

} // namespace brushwalk::cli
