#pragma once

#include <QTimer>

#include <filesystem>
#include <string>

namespace brushwalk {

/// Notices when another program changes the open map's file.
class FileWatch : public QObject {
    Q_OBJECT

public:
    enum class Status : std::uint8_t { AsRead, Changed, Gone };

    FileWatch();

    /// `stamp` is the file's when it was read or written. An empty path ends the watch.
    void follow(const std::filesystem::path& file, const std::string& stamp);
    const std::string& stamp() const { return m_stamp; }
    /// For while the editor writes the file itself.
    void setPaused(bool paused) { m_paused = paused; }
    /// Whether writing to `file` would replace a version of it that the editor has not read.
    bool wouldOverwriteChanges(const std::filesystem::path& file) const;

signals:
    void statusChanged(brushwalk::FileWatch::Status status);

private:
    void look();

    /// Unlike notifications, polling works on network drives, and for a file that is replaced or put back.
    QTimer m_timer;
    std::filesystem::path m_file;
    std::string m_stamp;
    std::string m_lastSeen;
    bool m_paused = false;
};

} // namespace brushwalk
