#pragma once

#include "editor/formats/FileSet.h"

namespace brushwalk {

/// A list, kept in the folder, of the files that an export wrote there, which is how they are told from the user's.
class ExportLedger {
public:
    /// `name` is that of the list's own file.
    ExportLedger(const std::filesystem::path& folder, std::filesystem::path name);

    /// Those of the listed files that are still as they were written, from the folder.
    const std::set<std::filesystem::path>& ownFiles() const { return m_own; }
    /// Whether something is at this path that an export did not write, or that has been changed since.
    bool isUsers(const std::filesystem::path& path) const;

    /// Adds to the files the new list, and the removal of each earlier file that is neither written again nor `kept`.
    void settle(FileSet& files, const std::set<std::filesystem::path>& kept) const;

private:
    std::filesystem::path m_folder;
    std::filesystem::path m_name;
    std::set<std::filesystem::path> m_own;
    std::map<std::filesystem::path, std::string> m_digests;
};

} // namespace brushwalk
