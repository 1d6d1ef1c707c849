#include "editor/session/RecoveryFolder.h"

#include "editor/formats/DataFolder.h"
#include "editor/session/JournalFormat.h"
#include "runtime/storage/AtomicFile.h"

#include <QDir>
#include <QFileInfo>
#include <QUuid>

#include <algorithm>
#include <functional>
#include <utility>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// A killed editor holds its lock until its memory has been freed.
constexpr int millisecondsToDie = 400;

fs::path root()
{
    return dataFolder() / "recovery";
}

} // namespace

RecoveryFolder::RecoveryFolder(fs::path path)
    : m_path(std::move(path)), m_lock(QFile::decodeName(m_path.string().c_str()) + ".lock")
{
    // A killed editor's process id can linger, or be given out again. For a lock past this age Qt goes by the system's
    // own lock on the file instead, which lasts just as long as its holder.
    m_lock.setStaleLockTime(100);
}

Result<std::unique_ptr<RecoveryFolder>> RecoveryFolder::make()
{
    std::error_code error;
    if (fs::create_directories(root(), error); error) {
        return unwritable(root(), error.message());
    }
    auto folder =
        std::make_unique<RecoveryFolder>(root() / QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString());
    if (!folder->m_lock.tryLock()) {
        return unwritable(root(), "it is read-only, or the disk is full");
    }
    if (fs::create_directory(folder->m_path, error); error) {
        return unwritable(root(), error.message());
    }
    return folder;
}

std::vector<std::unique_ptr<RecoveryFolder>> RecoveryFolder::abandoned()
{
    std::vector<std::unique_ptr<RecoveryFolder>> found;
    for (const QFileInfo& entry : QDir(root()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
        auto folder = std::make_unique<RecoveryFolder>(entry.filesystemFilePath());
        if (!folder->m_lock.tryLock(millisecondsToDie)) {
            continue;
        }
        if (std::error_code error; !fs::exists(folder->m_path / journalName, error) && !error) {
            folder->remove();
        } else {
            found.push_back(std::move(folder));
        }
    }
    std::ranges::sort(found, std::greater(), &RecoveryFolder::lastWritten);
    return found;
}

QDateTime RecoveryFolder::lastWritten() const
{
    return QFileInfo(m_path / journalName).lastModified();
}

void RecoveryFolder::removeJournal() const
{
    std::error_code ignored;
    fs::remove(m_path / journalName, ignored);
}

void RecoveryFolder::remove() const
{
    removeJournal();
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

} // namespace brushwalk
