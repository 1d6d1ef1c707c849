#include "editor/session/JournalWriter.h"

#include "runtime/storage/AtomicFile.h"

#include <QFile>

#include <chrono>
#include <string>
#include <utility>

namespace brushwalk {
namespace {

constexpr std::size_t bytesWorthFolding = 16 << 20;

std::size_t sizeOf(const JournalRecord& record)
{
    return record.change.brushes.size() + record.change.patches.size() + record.change.entities.size();
}

} // namespace

JournalWriter::JournalWriter(Journal journal, std::unique_ptr<RecoveryFolder> folder)
    : m_journal(std::move(journal)), m_folder(std::move(folder))
{
    std::error_code ignored;
    m_hasBase = m_folder && std::filesystem::exists(m_folder->path() / journalBaseName, ignored);
}

JournalWriter::~JournalWriter()
{
    withdraw();
}

void JournalWriter::take(const JournalRecord& record)
{
    m_journal.edits.follow(record);
    m_unwritten.follow(record);
}

Result<void> JournalWriter::write()
{
    if (std::error_code ignored; m_folder && !std::filesystem::exists(m_folder->path(), ignored)) {
        withdraw();
    }
    if (!m_folder) {
        Result<std::unique_ptr<RecoveryFolder>> made = RecoveryFolder::make();
        if (!made) {
            return std::unexpected(made.error());
        }
        m_folder = std::move(*made);
    }
    const Result<void> base = tendBase();
    // Folding the records into one keeps the file short, and is done when it costs little more than appending.
    const bool folds = m_appendedBytes > bytesWorthFolding && 2 * sizeOf(m_unwritten) > sizeOf(m_journal.edits);
    const Result<void> written = m_intact && !folds ? append() : rewrite();
    m_intact = written.has_value();
    m_unwritten = {};
    return written ? base : written;
}

void JournalWriter::withdraw()
{
    if (m_folder) {
        m_folder->removeJournal();
        m_baseWriting = {};
        std::exchange(m_folder, nullptr)->remove();
    }
    m_intact = false;
    m_hasBase = false;
    m_baseOutcome = {};
}

Result<void> JournalWriter::append()
{
    if (m_unwritten.empty()) {
        return {};
    }
    const std::filesystem::path path = m_folder->path() / journalName;
    const std::string text = journalRecordText(m_unwritten);
    m_appendedBytes += text.size();
    QFile file(path);
    if (!file.open(QIODevice::Append | QIODevice::ExistingOnly) ||
        file.write(text.data(), std::ssize(text)) != std::ssize(text) || !file.flush()) {
        return unwritable(path, file.errorString().toStdString());
    }
    return {};
}

Result<void> JournalWriter::rewrite()
{
    m_appendedBytes = 0;
    return writeAtomically(m_folder->path() / journalName,
                           journalHeadText(m_journal.head, m_journal.base) + journalRecordText(m_journal.edits));
}

Result<void> JournalWriter::tendBase()
{
    if (!m_hasBase && !m_baseWriting.valid()) {
        m_baseWriting =
            std::async(std::launch::async, [&base = m_journal.base, path = m_folder->path() / journalBaseName] {
                return writeAtomically(path, journalBaseText(base));
            });
    }
    // Without a source file to stand in for the base, the journal is useless until the base has been written.
    if (m_baseWriting.valid() && (m_journal.head.source.empty() ||
                                  m_baseWriting.wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
        m_baseOutcome = m_baseWriting.get();
        m_hasBase = m_baseOutcome.has_value();
    }
    return m_baseOutcome;
}

} // namespace brushwalk
