#include "editor/session/Session.h"

namespace brushwalk {

Session::Session(Prompts& user) : prompts(user)
{
    connect(&document, &Document::replaced, this, [this] { materials.follow(document.map()); });
    connect(&document, &Document::changed, this,
            [this](const Touched& touched) { materials.update(document.map(), touched); });
    document.setWaiter([this](const QString& title, const LongWork& work) { prompts.waitFor(title, work); });
    tools.setImageSizes([this](const std::string& material) { return materials.library().sizeOf(material); });
    connect(&document, &Document::message, this, &Session::message);
    connect(&document, &Document::sourcesChanged, &project, &ProjectFiles::reread, Qt::QueuedConnection);
    // Unlike notifications, polling works on network drives, and for a file that is missing or replaced.
    auto* polling = new QTimer(this);
    connect(polling, &QTimer::timeout, &document, &Document::followSources);
    polling->start(1000);
    connect(&tools, &ToolBox::refused, this, &Session::message);
    connect(&files, &MapFiles::materialsListed, &materials, &LiveMaterials::offer);
    connect(&files, &MapFiles::message, this, &Session::message);
    connect(&files, &MapFiles::noticed, this, &Session::noticed);
    connect(&project, &ProjectFiles::message, this, &Session::message);
    connect(&project, &ProjectFiles::noticed, this, &Session::noticed);
    connect(&project, &ProjectFiles::levelAdded, &checks, &CheckRunner::checkSoon);
    connect(&project, &ProjectFiles::changed, this, [this] {
        survey.setProjectFault(project.damage());
        levels.follow(project.current() != nullptr ? std::optional(LevelSet{*project.current()}) : std::nullopt);
    });
    connect(&compiler, &CompileRunner::message, this, &Session::message);
    connect(&exports, &Exports::message, this, &Session::message);
    connect(&exports, &Exports::noticed, this, &Session::noticed);
}

} // namespace brushwalk
