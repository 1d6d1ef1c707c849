#include "ui/files/FileBars.h"

#include "editor/session/Wording.h"
#include "ui/widgets/NoticeBar.h"

#include <QLabel>
#include <QPushButton>

namespace brushwalk {

QWidget* makeFileNotices(Session& session)
{
    auto* bar = new NoticeBar;
    QObject::connect(&session, &Session::noticed, bar, &NoticeBar::display);
    return bar;
}

QWidget* makeAssetNotices(Session& session)
{
    auto* bar = new NoticeBar;
    bar->setObjectName("assetNotices");
    QObject::connect(&session.assets, &AssetChecker::noticesChanged, bar, &NoticeBar::display);
    return bar;
}

QWidget* makeFileWatchBar(Workspace& workspace)
{
    MapFiles& files = workspace.session.files;
    auto* bar = new QFrame;
    auto* label = new QLabel;
    auto* reload = new QPushButton(QFrame::tr("Reload"));
    auto* keep = new QPushButton(QFrame::tr("Keep Mine"));
    bar->setObjectName("fileWatch");
    reload->setObjectName("reload");
    keep->setObjectName("keepMine");
    layOutAsNotice(*bar, label, {reload, keep});
    QObject::connect(reload, &QPushButton::clicked, &files, &MapFiles::reload);
    QObject::connect(keep, &QPushButton::clicked, bar, [bar, &files] {
        bar->hide();
        files.markUnsaved();
    });
    QObject::connect(&workspace, &Workspace::playingChanged, bar, &QWidget::setDisabled);
    QObject::connect(&files.watch(), &FileWatch::statusChanged, bar,
                     [bar, label, reload, &document = workspace.document](FileWatch::Status status) {
                         const bool isGone = status == FileWatch::Status::Gone;
                         label->setText(
                             (isGone ? QFrame::tr("%1 was deleted or moved by another program. Saving writes it again.")
                                     : QFrame::tr("%1 was changed by another program."))
                                 .arg(toQString(document.path().filename())));
                         reload->setHidden(isGone);
                         bar->setHidden(status == FileWatch::Status::AsRead);
                     });
    return bar;
}

QWidget* makeRecoveryNotice(Session& session)
{
    auto* bar = new NoticeBar;
    bar->setObjectName("recoveryNotice");
    QObject::connect(&session.files.recovery(), &Recovery::troubleChanged, bar, [bar](const QString& trouble) {
        bar->display(trouble.isEmpty()
                         ? QStringList()
                         : QStringList(NoticeBar::tr("Unsaved work would not survive a crash. %1").arg(trouble)));
    });
    return bar;
}

} // namespace brushwalk
