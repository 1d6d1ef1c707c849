#pragma once

#include "runtime/map/Map.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Unsaved work on disk: a folder with a whole map, the base, and a journal of what has changed since.

namespace brushwalk {

inline constexpr std::string_view journalName = "journal.jsonl";
inline constexpr std::string_view journalBaseName = "base.bwmap";

/// Identifies the document whose work a journal holds.
struct JournalHead {
    /// The document's path, and whether it has a file.
    std::filesystem::path path;
    bool hasFile = false;
    /// The file that the base was read from or saved to, if any. A large base takes seconds to write, and until then
    /// this file stands in for it.
    std::filesystem::path source;
    /// The file stamp of the source, or else of the document's file, when the editor last read or wrote it.
    std::string stamp;
};

struct JournalRecord {
    MapChange change;
    std::optional<std::vector<PinnedWalk>> routes;

    bool empty() const { return change.empty() && !routes; }
    /// Merges a later record into this one, which then has the effect of both.
    void follow(const JournalRecord& later);
    void applyTo(Map& map) const;
};

struct Journal {
    JournalHead head;
    Map base;
    /// All of the journal's records, merged into one.
    JournalRecord edits;
    /// Why a record before the end was not read, nor any after it. One that is merely cut short is no damage.
    std::optional<Problem> damage;
};

std::string journalBaseText(const Map& base);
std::string journalHeadText(const JournalHead& head, const Map& base);
std::string journalRecordText(const JournalRecord& record);

Result<JournalHead> readJournalHead(const std::filesystem::path& folder);
Result<Journal> readJournal(const std::filesystem::path& folder);

} // namespace brushwalk
