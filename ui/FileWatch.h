#pragma once

#include <QFrame>
#include <QTimer>

#include <filesystem>
#include <string>

class QLabel;
class QPushButton;

namespace brushwalk {

/// A line above the views that appears when another program changes the open map's file, and offers to reload it.
class FileWatch : public QFrame {
    Q_OBJECT

public:
    FileWatch();

    /// `stamp` is the file's when it was read or written. An empty path ends the watch.
    void follow(const std::filesystem::path& file, const std::string& stamp);
    const std::string& stamp() const { return m_stamp; }
    /// For while the editor writes the file itself.
    void setPaused(bool paused) { m_paused = paused; }
    /// Whether writing to `file` would replace a version of it that the editor has not read.
    bool wouldOverwriteChanges(const std::filesystem::path& file) const;

signals:
    void reloadChosen();
    /// The map in the editor is to stay, though the file no longer holds it, or is gone.
    void kept();

private:
    void look();

    QLabel* m_label;
    QPushButton* m_reload;
    /// Unlike notifications, looking works on network drives, and for a file that is replaced or put back.
    QTimer m_timer;
    std::filesystem::path m_file;
    std::string m_stamp;
    std::string m_lastSeen;
    bool m_paused = false;
};

} // namespace brushwalk
