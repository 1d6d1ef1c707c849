#pragma once

#include "editor/session/JournalFormat.h"
#include "editor/session/RecoveryFolder.h"

#include <cstddef>
#include <future>
#include <memory>

namespace brushwalk {

/// Keeps one journal on disk, from the first `write` until `withdraw` or destruction. Its functions block on the disk.
class JournalWriter {
public:
    /// With a folder, it goes on with the journal that was read from there.
    explicit JournalWriter(Journal journal, std::unique_ptr<RecoveryFolder> folder = nullptr);
    ~JournalWriter();

    void take(const JournalRecord& record);
    /// Brings the disk up to date. After a failure, the next call tries it all again.
    Result<void> write();
    /// Whether `write` has nothing left to write and no error to report.
    bool isSettled() const { return m_intact && m_hasBase; }
    void withdraw();

private:
    Result<void> append();
    Result<void> rewrite();
    Result<void> tendBase();

    Journal m_journal;
    JournalRecord m_unwritten;
    std::unique_ptr<RecoveryFolder> m_folder;
    /// The file ends in a whole record, and lacks only `m_unwritten`.
    bool m_intact = false;
    bool m_hasBase = false;
    std::size_t m_appendedBytes = 0;
    /// The base has a thread of its own, so that records need not wait for it.
    std::future<Result<void>> m_baseWriting;
    Result<void> m_baseOutcome;
};

} // namespace brushwalk
