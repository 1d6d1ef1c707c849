#pragma once

#include "runtime/base/Problem.h"

#include <QDateTime>
#include <QLockFile>

#include <filesystem>
#include <memory>
#include <vector>

namespace brushwalk {

/// The folder of one journal. No other editor can take it while this object lives, and it stays on disk afterwards.
class RecoveryFolder {
public:
    /// `path` need not exist.
    explicit RecoveryFolder(std::filesystem::path path);

    static Result<std::unique_ptr<RecoveryFolder>> make();
    /// The folders with unsaved work that no running editor has locked, the latest first.
    static std::vector<std::unique_ptr<RecoveryFolder>> abandoned();

    const std::filesystem::path& path() const { return m_path; }
    QDateTime lastWritten() const;
    /// Removes only the journal, after which the folder no longer counts as unsaved work.
    void removeJournal() const;
    void remove() const;

private:
    std::filesystem::path m_path;
    /// Beside the folder, so that it is held from before the folder is made until after it is gone.
    QLockFile m_lock;
};

} // namespace brushwalk
