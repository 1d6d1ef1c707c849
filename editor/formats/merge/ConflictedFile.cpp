#include "editor/formats/merge/ConflictedFile.h"

#include "editor/formats/merge/MapMerge.h"

namespace brushwalk {
namespace {

/// The whole file as each side had it. The lines of the other sides are left empty, so that line numbers hold.
struct ConflictSides {
    /// Empty unless every conflict shows the base, as git's `diff3` style does.
    std::string base;
    std::string ours;
    std::string theirs;
    int firstLine = 0;
};

/// Throws ReadFailure.
ConflictSides splitAtMarks(std::string_view text)
{
    enum class Part : std::uint8_t { Common, Ours, Base, Theirs };
    ConflictSides sides;
    Part part = Part::Common;
    bool showsBase = true;
    int number = 0;
    int opening = 0;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        ++number;
        const Part before = part;
        if (line.starts_with("<<<<<<<") && part == Part::Common) {
            part = Part::Ours;
            opening = number;
            sides.firstLine = sides.firstLine == 0 ? number : sides.firstLine;
        } else if (line.starts_with("|||||||") && part == Part::Ours) {
            part = Part::Base;
        } else if (line.starts_with("=======") && (part == Part::Ours || part == Part::Base)) {
            showsBase = showsBase && part == Part::Base;
            part = Part::Theirs;
        } else if (line.starts_with(">>>>>>>") && part == Part::Theirs) {
            part = Part::Common;
        }
        line = part == before ? line : "";
        for (const auto& [side, own] :
             {std::pair(&sides.base, Part::Base), {&sides.ours, Part::Ours}, {&sides.theirs, Part::Theirs}}) {
            side->append(part == Part::Common || part == own ? line : "").push_back('\n');
        }
    }
    if (part != Part::Common) {
        throw ReadFailure(opening, "a merge conflict starts here, and one of its markers is missing");
    }
    if (!showsBase) {
        sides.base.clear();
    }
    return sides;
}

} // namespace

bool hasConflictMarks(std::string_view text)
{
    return text.starts_with("<<<<<<<") || text.contains("\n<<<<<<<");
}

Result<LoadedMap> parseMapWithConflicts(std::string_view text, const std::string& file,
                                        const std::filesystem::path& folder, const Progress& progress)
{
    if (!hasConflictMarks(text)) {
        return parseMap(text, file, folder, progress);
    }
    Result<ConflictSides> sides = readingFile(file, [&] { return splitAtMarks(text); });
    if (!sides) {
        return std::unexpected(sides.error());
    }
    // The lines that git merged by itself can leave the base with a comma too many.
    if (!sides->base.empty() && !parseMap(sides->base, file)) {
        sides->base.clear();
    }
    const Result<MergedMap> merged = mergeMaps({sides->base, file, false}, {sides->ours, file}, {sides->theirs, file});
    if (!merged) {
        Problem failure = merged.error();
        failure.what += "; the file has a merge conflict from line " + std::to_string(sides->firstLine);
        return std::unexpected(failure);
    }
    Result<LoadedMap> loaded = parseMap(merged->text, file, folder, progress);
    if (!loaded) {
        return loaded;
    }
    // The line numbers would refer to the merged text, which the user never sees.
    for (std::vector<Problem>* list : {&loaded->warnings, &loaded->faults}) {
        std::ranges::for_each(*list, [](Problem& problem) { problem.line = 0; });
    }
    std::vector<Problem> news{
        {file, sides->firstLine,
         "a merge conflict starts here. To keep both sides' work, save the map in the editor, or convert it"}};
    for (const std::string& conflict : merged->conflicts) {
        news.push_back({file, 0, conflict + R"(. See the layer "Merge conflicts")"});
    }
    for (const std::string& note : merged->notes) {
        news.push_back({file, 0, note});
    }
    loaded->faults.insert(loaded->faults.begin(), news.front());
    loaded->warnings.insert(loaded->warnings.begin(), news.begin(), news.end());
    return loaded;
}

} // namespace brushwalk
