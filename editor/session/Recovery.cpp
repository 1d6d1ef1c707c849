#include "editor/session/Recovery.h"

#include <chrono>
#include <new>
#include <utility>

namespace brushwalk {
namespace {

using namespace std::chrono_literals;

/// Edits made within this pause become one record.
constexpr auto pauseBetweenWrites = 250ms;

QString troubleWriting(JournalWriter& writer)
{
    try {
        const Result<void> written = writer.write();
        return written ? QString() : QString::fromStdString(written.error().text());
    } catch (const std::bad_alloc&) {
        return Recovery::tr("there is not enough memory");
    }
}

} // namespace

Recovery::Recovery(const Document& document)
    : m_document(document), m_thread([this](const std::stop_token& stop) { keepWriting(stop); })
{
    connect(&document, &Document::aboutToBeReplaced, this, [this] {
        m_following = false;
        m_markedUnsaved = false;
    });
    connect(&document, &Document::swapped, this, [this](const MapChange& undo) { m_edited.note(undo); });
    connect(&document, &Document::routesChanged, this, [this] { m_routesEdited = true; });
    // This comes after each finished step, and not for the previews of a gesture.
    connect(&document, &Document::statusChanged, this, [this] { handOver(); });
}

void Recovery::startOver(const std::filesystem::path& source, const std::string& stamp)
{
    const auto whole = [](const std::filesystem::path& path) {
        std::error_code ignored;
        return std::filesystem::absolute(path, ignored);
    };
    const JournalHead head{whole(m_document.path()), m_document.hasFile(), whole(source), stamp};
    m_edited = {};
    m_routesEdited = false;
    m_markedUnsaved = false;
    handOver(std::make_unique<JournalWriter>(Journal{head, m_document.map()}));
}

void Recovery::resume(Journal journal, std::unique_ptr<RecoveryFolder> folder)
{
    m_edited = {};
    m_routesEdited = false;
    m_markedUnsaved = true;
    handOver(std::make_unique<JournalWriter>(std::move(journal), std::move(folder)));
}

void Recovery::markUnsaved()
{
    m_markedUnsaved = true;
    handOver();
}

void Recovery::handOver(std::unique_ptr<JournalWriter> writer)
{
    m_following = m_following || writer;
    if (!m_following) {
        return;
    }
    const Map& map = m_document.map();
    JournalRecord record{std::exchange(m_edited, {}).valuesIn(map)};
    if (std::exchange(m_routesEdited, false)) {
        record.routes = map.routes;
    }
    const std::scoped_lock lock(m_mutex);
    m_orders.push_back({std::move(writer), std::move(record), hasUnsavedWork()});
    m_ordered.notify_one();
}

void Recovery::keepWriting(const std::stop_token& stop)
{
    std::unique_ptr<JournalWriter> writer;
    bool unsaved = false;
    QString trouble;
    std::unique_lock lock(m_mutex);
    while (m_ordered.wait(lock, stop, [&] { return !m_orders.empty() || (unsaved && !writer->isSettled()); }) &&
           !stop.stop_requested()) {
        std::vector<Order> orders = std::exchange(m_orders, {});
        lock.unlock();
        for (Order& order : orders) {
            if (order.writer) {
                writer = std::move(order.writer);
            }
            writer->take(order.record);
            unsaved = order.unsaved;
        }
        orders.clear();
        if (!unsaved) {
            writer->withdraw();
        }
        if (const QString now = unsaved ? troubleWriting(*writer) : QString(); now.isEmpty() != trouble.isEmpty()) {
            trouble = now;
            emit troubleChanged(trouble);
        }
        lock.lock();
        // A save or a new map ends the pause, so that the obsolete journal is removed at once.
        m_ordered.wait_for(lock, stop, trouble.isEmpty() ? pauseBetweenWrites : 4 * pauseBetweenWrites,
                           [&] { return !unsaved || (!m_orders.empty() && m_orders.back().writer); });
    }
}

} // namespace brushwalk
