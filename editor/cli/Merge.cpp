#include "editor/cli/Commands.h"
#include "editor/formats/Backups.h"
#include "editor/formats/merge/MapMerge.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"

namespace brushwalk::cli {

int merge(const Arguments& arguments)
{
    std::vector<MapVersion> versions;
    for (const std::string& file : arguments.maps) {
        Result<std::string> text = readTextFile(file);
        if (!text) {
            return reportFailure(text.error());
        }
        versions.push_back({std::move(*text), file});
    }
    const Result<MergedMap> merged = mergeMaps(versions.at(0), versions.at(1), versions.at(2));
    if (!merged) {
        return reportFailure(merged.error());
    }
    // Git hands over scratch files without an extension, and holds every version itself.
    const std::string& ours = versions[1].file;
    const Result<void> written =
        isNativeMap(ours) ? replaceMap(ours, FileKind::Map, merged->text) : writeAtomically(ours, merged->text);
    if (!written) {
        return reportFailure(written.error());
    }

    for (const std::string& note : merged->notes) {
        std::cerr << "note: " << note << '\n';
    }
    for (const std::string& conflict : merged->conflicts) {
        std::cerr << "conflict: " << conflict << '\n';
    }
    if (arguments.json) {
        JsonObject object;
        object.add("written", ours).addRaw("conflicts", jsonArray(merged->conflicts));
        std::cout << object.addRaw("notes", jsonArray(merged->notes)).text() << '\n';
    } else if (merged->conflicts.empty()) {
        std::cout << "Merged, with no conflict\n";
    } else {
        std::cout << "Merged, with " << counted(merged->conflicts.size(), "conflict", "conflicts")
                  << ". Ours is in play, and theirs is in the layer \"Merge conflicts\"\n";
    }
    return merged->conflicts.empty() ? exitFine : exitFinding;
}

} // namespace brushwalk::cli
