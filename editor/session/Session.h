#pragma once

#include "editor/session/AssetChecker.h"
#include "editor/session/CheckRunner.h"
#include "editor/session/CompileRunner.h"
#include "editor/session/Exports.h"
#include "editor/session/LevelRunner.h"
#include "editor/session/MapFiles.h"
#include "editor/session/ProjectFiles.h"
#include "editor/session/RouteRunner.h"
#include "editor/session/SurveyRunner.h"
#include "editor/tools/ToolBox.h"

namespace brushwalk {

/// An open map without a window: its document, tools, file, recovery, assets and background jobs. It starts empty.
class Session : public QObject {
    Q_OBJECT

public:
    /// The prompts must outlive it.
    explicit Session(Prompts& user);

    Prompts& prompts;
    Document document;
    ToolBox tools{document};
    LiveMaterials materials;
    Snapshots snapshots{document};
    MapFiles files{document, prompts};
    ProjectFiles project{document, files, prompts};
    ExportTarget exportTarget{document};
    Exports exports{document, snapshots, exportTarget, prompts};
    LeakTrail leak{document};
    CompileRunner compiler{document, snapshots, exportTarget, leak, prompts};
    CheckRunner checks{document, snapshots};
    RouteRunner routes{document, snapshots};
    SurveyRunner survey{document, snapshots, tools};
    LevelRunner levels;
    AssetChecker assets{document, snapshots, materials};

signals:
    /// A passing word, for the status line.
    void message(const QString& text);
    /// What the user should know about the map's files, without having to answer. It replaces the last.
    void noticed(const QStringList& notices);
};

} // namespace brushwalk
