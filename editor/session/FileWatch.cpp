#include "editor/session/FileWatch.h"

#include "runtime/base/FileStamp.h"

#include <QGuiApplication>

#include <utility>

namespace brushwalk {

FileWatch::FileWatch()
{
    m_timer.setInterval(1000);
    connect(&m_timer, &QTimer::timeout, this, &FileWatch::look);
}

void FileWatch::follow(const std::filesystem::path& file, const std::string& stamp)
{
    m_file = file;
    m_stamp = stamp;
    m_lastSeen = stamp;
    file.empty() ? m_timer.stop() : m_timer.start();
    emit statusChanged(Status::AsRead);
}

bool FileWatch::wouldOverwriteChanges(const std::filesystem::path& file) const
{
    std::error_code ignored;
    return std::filesystem::equivalent(file, m_file, ignored) && fileStampOf(file) != m_stamp;
}

void FileWatch::look()
{
    // A notice would move the views under a drag.
    if (m_paused || QGuiApplication::mouseButtons() != Qt::NoButton) {
        return;
    }
    if (const std::string stamp = fileStampOf(m_file); std::exchange(m_lastSeen, stamp) != stamp) {
        emit statusChanged(stamp.empty() ? Status::Gone : (stamp == m_stamp ? Status::AsRead : Status::Changed));
    }
}

} // namespace brushwalk
