#include "ui/FileWatch.h"

#include "editor/document/FileStamp.h"
#include "ui/Dialogs.h"
#include "ui/NoticeBar.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <utility>

namespace brushwalk {

FileWatch::FileWatch() : m_label(new QLabel), m_reload(new QPushButton(tr("Reload")))
{
    auto* keep = new QPushButton(tr("Keep Mine"));
    setObjectName("fileWatch");
    m_reload->setObjectName("reload");
    keep->setObjectName("keepMine");
    layOutAsNotice(*this, m_label, {m_reload, keep});
    m_timer.setInterval(1000);
    connect(&m_timer, &QTimer::timeout, this, &FileWatch::look);
    connect(m_reload, &QPushButton::clicked, this, &FileWatch::reloadChosen);
    connect(keep, &QPushButton::clicked, this, [this] {
        hide();
        emit kept();
    });
}

void FileWatch::follow(const std::filesystem::path& file, const std::string& stamp)
{
    m_file = file;
    m_stamp = stamp;
    m_lastSeen = stamp;
    hide();
    file.empty() ? m_timer.stop() : m_timer.start();
}

bool FileWatch::wouldOverwriteChanges(const std::filesystem::path& file) const
{
    std::error_code ignored;
    return std::filesystem::equivalent(file, m_file, ignored) && fileStampOf(file) != m_stamp;
}

void FileWatch::look()
{
    // The bar would move the views under a drag.
    if (m_paused || QApplication::mouseButtons() != Qt::NoButton) {
        return;
    }
    const std::string stamp = fileStampOf(m_file);
    if (std::exchange(m_lastSeen, stamp) == stamp) {
        return;
    }
    m_label->setText((stamp.empty() ? tr("%1 was deleted or moved by another program. Saving writes it again.")
                                    : tr("%1 was changed by another program."))
                         .arg(toQString(m_file.filename())));
    m_reload->setHidden(stamp.empty());
    setHidden(stamp == m_stamp);
    if (stamp.empty()) {
        emit kept();
    }
}

} // namespace brushwalk
