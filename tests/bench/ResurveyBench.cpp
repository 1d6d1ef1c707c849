#include "tests/bench/ResurveyBench.h"

#include "editor/survey/report/Differences.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"
#include "tests/bench/Timing.h"
#include "tests/editor/survey/Planting.h"
#include "tests/editor/survey/RandomEdits.h"

#include <iostream>

namespace brushwalk::test {
namespace {

double quantileOf(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1];
}

/// On one thread, whose processor time other programs disturb least.
const SurveyOptions alone{.seconds = 3600, .jobs = 1};

double medianUpdateIn(int columns, int rows)
{
    constexpr int count = 15;
    Random random(1);
    const Map map = roomsLevel(random, columns, rows, "default");
    Resurveyor resurveyor;
    std::vector<double> seconds;
    // Each edit is of the whole level, since one wall can cut off most of it.
    for (int seed = 1; seed <= count; ++seed) {
        RandomEdits edits(map, seed);
        edits.edit(resurveyor.survey(edits.snapshot(), alone));
        seconds.push_back(threadSecondsOf([&] { resurveyor.survey(edits.snapshot(), alone); }));
    }
    return quantileOf(seconds, 0.5);
}

} // namespace

std::vector<Row> resurveyGrowthRows()
{
    const double small = medianUpdateIn(6, 6);
    const double large = medianUpdateIn(20, 18);
    return {{"The median update in 360 rooms, beside 36", durationText(large), durationText(small), large / small,
             "At most 2"}};
}

void benchResurvey(const Map& map, const ResurveyOptions& options)
{
    RandomEdits edits(map, options.seed);
    Resurveyor resurveyor;
    Survey update = resurveyor.survey(edits.snapshot(), alone);
    std::vector<double> updates;
    std::vector<double> colds;
    int agreed = 0;
    int verdictsAgreed = 0;
    for (int count = 1; count <= options.edits; ++count) {
        const std::string_view kind = edits.edit(update);
        updates.push_back(threadSecondsOf([&] { update = resurveyor.survey(edits.snapshot(), alone); }));
        std::cerr << "Edit " << count << ", " << kind << ": " << readable(updates.back(), 3) << " s, " << update.ticks
                  << " ticks, " << update.places << " places, " << update.findings.size() << " findings\n";
        if (options.coldEvery > 0 && count % options.coldEvery == 0) {
            Survey cold;
            colds.push_back(threadSecondsOf([&] { cold = surveyMap(edits.snapshot().map(), alone); }));
            const std::string differences = differencesOf(update, cold, map.player());
            agreed += differences.empty() ? 1 : 0;
            verdictsAgreed += differences.starts_with("The update says") ? 0 : 1;
            std::cerr << "Cold: " << readable(colds.back(), 3) << " s, " << cold.places << " places\n" << differences;
            // Live goes on from a cold survey that overrules an update.
            if (!differences.empty()) {
                resurveyor = {};
                update = resurveyor.survey(edits.snapshot(), alone);
            }
        }
    }
    const auto compared = static_cast<double>(colds.size());
    if (colds.empty()) {
        colds.push_back(threadSecondsOf([&] { surveyMap(map, alone); }));
    }
    const double cold = quantileOf(colds, 0.5);
    const double median = quantileOf(updates, 0.5);
    const double slow = quantileOf(updates, 0.95);
    if (options.json) {
        JsonObject object;
        object.addRaw("vsCold", JsonObject().add("median", cold / median).add("p95", cold / slow).text())
            .addRaw("agree", compared > 0 ? toJson(agreed / compared) : "null")
            .addRaw("verdictsAgree", compared > 0 ? toJson(verdictsAgreed / compared) : "null")
            .add("edits", options.edits)
            .add("compared", compared)
            .add("coldSeconds", cold)
            .add("medianSeconds", median)
            .add("p95Seconds", slow);
        std::cout << object.text() << '\n';
        return;
    }
    std::cout << "Cold survey: " << readable(cold, 3) << " s\nMedian update: " << readable(median, 3) << " s, "
              << readable(cold / median, 1) << " times faster\n95th percentile: " << readable(slow, 3) << " s, "
              << readable(cold / slow, 1) << " times faster\nOf " << compared
              << " compared, the findings and the verdict agree in " << agreed << ", and the verdict in "
              << verdictsAgreed << '\n';
}

} // namespace brushwalk::test
