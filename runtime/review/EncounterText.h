#pragma once

#include "runtime/review/EncounterLog.h"

namespace brushwalk {

/// A JSON array with an encounter on each line, `depth` levels in.
std::string encountersJson(std::span<const Encounter* const> encounters, int depth = 0);

/// RFC 4180, with a row of titles. A spreadsheet takes none of its text for a formula.
std::string encountersCsv(const Map& map, std::span<const Encounter* const> encounters);

/// All that is known of it, as labels and values for people.
std::vector<std::pair<std::string, std::string>> detailsOf(const Map& map, const Encounter& encounter);

} // namespace brushwalk
