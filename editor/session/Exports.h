#pragma once

#include "editor/session/ExportTarget.h"
#include "editor/session/Prompts.h"
#include "editor/session/Snapshots.h"

namespace brushwalk {

struct MapFormat;

/// Exporting as a designer meets it: with the questions and the messages. The document keeps its own file.
class Exports : public QObject {
    Q_OBJECT

public:
    Exports(Document& document, Snapshots& snapshots, ExportTarget& target, Prompts& prompts);

    /// Writes a folder for `brushwalk-play`. False when cancelled or failed.
    bool askAndExport();
    /// Exports to the folder last used, and starts `brushwalk-play` on it.
    void exportAndRun();
    /// Asks for a file, says what the format cannot hold of the map, and writes it.
    void exportAs(const MapFormat& format);

signals:
    // As the session's own.
    void message(const QString& text);
    void noticed(const QStringList& notices);

private:
    /// Lists what the static checks find, unless the user has let just these pass before.
    bool mayExport();
    bool exportTo(const std::filesystem::path& folder);

    Document& m_document;
    Snapshots& m_snapshots;
    ExportTarget& m_target;
    Prompts& m_prompts;
    std::optional<std::filesystem::path> m_exportFolder;
    QStringList m_toleratedProblems;
};

} // namespace brushwalk
