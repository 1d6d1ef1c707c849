#pragma once

#include "editor/formats/FileSet.h"

namespace brushwalk {

/// An exported folder's list of the files that the export wrote, which is how they are told from the user's.
class ExportLedger {
public:
    explicit ExportLedger(const std::filesystem::path& folder);

    /// Those of the listed files that are still as they were written, from the folder.
    const std::set<std::filesystem::path>& ownFiles() const { return m_own; }
    /// Whether something is at this path that an export did not write, or that has been changed since.
    bool isUsers(const std::filesystem::path& path) const;

    /// Adds to the files the new list, and the removal of each earlier file that is neither written again nor `kept`.
    void settle(FileSet& files, const std::set<std::filesystem::path>& kept) const;

private:
    std::filesystem::path m_folder;
    std::set<std::filesystem::path> m_own;
    std::map<std::filesystem::path, std::string> m_digests;
};

} // namespace brushwalk
