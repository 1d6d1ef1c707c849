#include "editor/session/PackingConsent.h"

#include "editor/formats/AssetAccess.h"
#include "editor/session/Wording.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/base/Text.h"

#include <QMap>
#include <QObject>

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
                     (more > 0 ? QObject::tr(" and %1 more").arg(more) : ""));
    }
    if (byFolder.size() > mostFolders) {
        lines.append(QObject::tr("• More folders, which the details list"));
    }
    return lines.join('\n');
}

} // namespace

bool mayPackAssets(Prompts& prompts, const MapSnapshot& snapshot, bool withAvatar)
{
    const auto outside =
        prompts.compute(QObject::tr("Looking for the map's files…"), [snapshot, withAvatar](const Progress&) {
            return filesOutOfBounds(assetFilesOf(snapshot.map(), withAvatar), snapshot.map().folder);
        });
    return outside && mayPackFiles(prompts, *outside, snapshot.map().folder);
}

bool mayPackFiles(Prompts& prompts, std::span<const std::filesystem::path> outside,
                  const std::filesystem::path& mapFolder)
{
    if (outside.empty()) {
        return true;
    }
    QStringList all;
    std::ranges::transform(outside, std::back_inserter(all), toQString);
    const QString text =
        QObject::tr("This map uses %1 from outside its own folder. Whoever gets the export will get "
                    "copies.\n\n%2\n\nPack files from these folders, now and in later exports?")
            .arg(QString::fromStdString(counted(outside.size(), "file", "files")), summaryByFolder(outside));
    if (prompts.ask({text, {Answer::Pack, Answer::Cancel}, Answer::Cancel, all.join('\n'), true}) != Answer::Pack) {
        return false;
    }
    allowAssets(mapFolder, outside);
    return true;
}

} // namespace brushwalk
