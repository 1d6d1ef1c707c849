#include "ui/PackingConsent.h"

#include "editor/formats/AssetAccess.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/base/Text.h"
#include "ui/Dialogs.h"
#include "ui/LongTask.h"

#include <QMessageBox>
#include <QPushButton>

namespace brushwalk {
namespace {

/// Each folder with a few of its files, so that no folder hides behind the many files of another.
QString summaryByFolder(std::span<const std::filesystem::path> files)
{
    constexpr qsizetype mostFolders = 8;
    constexpr qsizetype mostNamed = 3;
    QMap<QString, QStringList> byFolder;
    for (const std::filesystem::path& file : files) {
        byFolder[toQString(file.parent_path())].append(toQString(file.filename()));
    }
    QStringList lines;
    for (auto folder = byFolder.cbegin(); folder != byFolder.cend() && lines.size() < mostFolders; ++folder) {
        const qsizetype more = folder->size() - mostNamed;
        lines.append("• " + folder.key() + ": " + folder->mid(0, mostNamed).join(", ") +
                     (more > 0 ? QMessageBox::tr(" and %1 more").arg(more) : ""));
    }
    if (byFolder.size() > mostFolders) {
        lines.append(QMessageBox::tr("• More folders, which the details list"));
    }
    return lines.join('\n');
}

} // namespace

bool mayPackAssets(QWidget* window, const Map& map, bool withAvatar)
{
    const auto outside =
        computeInLongTask(window, QMessageBox::tr("Looking for the map's files…"), [map, withAvatar](const Progress&) {
            return filesOutOfBounds(assetFilesOf(map, withAvatar), map.folder);
        });
    if (!outside || outside->empty()) {
        return outside.has_value();
    }
    QStringList all;
    std::ranges::transform(*outside, std::back_inserter(all), toQString);
    QMessageBox box(
        QMessageBox::Warning, "Brushwalk",
        QMessageBox::tr("This map uses %1 from outside its own folder. Whoever gets the export will get "
                        "copies.\n\n%2\n\nPack files from these folders, now and in later exports?")
            .arg(QString::fromStdString(counted(outside->size(), "file", "files")), summaryByFolder(*outside)),
        QMessageBox::Cancel, window);
    box.setTextFormat(Qt::PlainText);
    box.setDetailedText(all.join('\n'));
    const QPushButton* const pack = box.addButton(QMessageBox::tr("&Pack Them"), QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    if (box.clickedButton() == pack) {
        allowAssets(map.folder, *outside);
    }
    return box.clickedButton() == pack;
}

} // namespace brushwalk
