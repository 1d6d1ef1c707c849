#pragma once

#include "editor/document/Document.h"
#include "editor/session/EditedObjects.h"
#include "editor/session/JournalWriter.h"

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace brushwalk {

/// Keeps a document's unsaved work on disk, for recovery after a crash. An edit only hands its own objects to another
/// thread, which does all the writing. The destructor removes the work from the disk.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(const Document& document);

    /// Call one of these two whenever the document has been replaced or saved. Until then nothing is kept.
    /// `source` is a file that opens as this very map, if there is one; `stamp` is as in `JournalHead`.
    void startOver(const std::filesystem::path& source = {}, const std::string& stamp = {});
    /// For a document that holds the journal's map, which counts as unsaved.
    void resume(Journal journal, std::unique_ptr<RecoveryFolder> folder);

    /// Until the next `startOver`, the map is in no file even when the document is not modified.
    void markUnsaved();
    bool hasUnsavedWork() const { return m_markedUnsaved || m_document.isModified(); }

signals:
    /// Why the work cannot be written to disk; empty once writing succeeds again.
    void troubleChanged(const QString& trouble);

private:
    /// What the writing thread has yet to take up, in order.
    struct Order {
        /// Replaces the one in use, before the record is taken.
        std::unique_ptr<JournalWriter> writer;
        JournalRecord record;
        bool unsaved = false;
    };

    void handOver(std::unique_ptr<JournalWriter> writer = nullptr);
    void keepWriting(const std::stop_token& stop);

    const Document& m_document;
    EditedObjects m_edited;
    bool m_routesEdited = false;
    bool m_markedUnsaved = false;
    /// False from when the map is replaced until its journal has been begun.
    bool m_following = false;
    std::mutex m_mutex;
    std::condition_variable_any m_ordered;
    std::vector<Order> m_orders;
    /// Declared last, so that the thread is joined before the other members are destroyed.
    std::jthread m_thread;
};

} // namespace brushwalk
